import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ServiceName } from '@warrant/contracts';
import { ts } from 'ts-json-schema-generator';
import { code, table } from './markdown.js';
import { checker, declarationIn, nodesIn, ROOT } from './program.js';

const CONTRACTS = 'libs/contracts/src';
const IN_EVERY_EVENT = ['type', 'session_id', 'seq', 'at'];

export function eventsPage(): string {
  return `# Events and subjects

Generated from [the contracts](../${CONTRACTS}) by \`npm run docs\`. A field marked \`?\` may be absent. Each field's
type is in the [OpenAPI document](api.md), under \`StreamMessage\`.

## A session's events

Each also has ${IN_EVERY_EVENT.map(code).join(', ')}. These are the fields on the [stream](api.md#events); the log itself
holds hashes in place of text. \`token_stream\` is live only: it is never stored, and has no \`seq\` or \`at\`.

${table(['Event', 'Meaning', 'Fields'], eventRows())}

## Work queues

JetStream holds these, and delivers each message at least once.

${table(
  ['Queue', 'Taken by', 'Fields'],
  membersOf('Queues').map(({ name, type }) => [code(name), handlerOf(name), fieldsOf(type)]),
)}

## Requests

On NATS the subject is \`<WARRANT_NAMESPACE>.<subject>\`. Each message also has \`tenant_id\`. Every service answers
\`health.<service>\` besides.

${table(['Subject', 'Served by', 'Fields', 'Reply', 'Note'], requestRows())}

## Notices

Broadcast on \`<WARRANT_NAMESPACE>.notice.<topic>.<key>\`. They may be lost, so nothing depends on one arriving.

${table(
  ['Topic', 'Message', 'Note'],
  membersOf('Notices').map(({ name, node, note }) => [code(name), spelt(node), note]),
)}
`;
}

const spelt = (node?: ts.Node) => code(node?.getText().replace(/\s+/g, ' ') ?? '');
const typeNamed = (file: string, name: string) =>
  checker.getTypeAtLocation(declarationIn(`${CONTRACTS}/${file}`, name));

const fieldsOf = (type: ts.Type, leftOut: string[] = []) =>
  type
    .getProperties()
    .filter(({ name }) => !leftOut.includes(name))
    .map(({ name, flags }) => code(name + (flags & ts.SymbolFlags.Optional ? '?' : '')))
    .sort()
    .join(', ');

function fieldIn(type: ts.Type, name: string): ts.Type {
  const field = type.getProperty(name);
  if (!field) throw new Error(`${checker.typeToString(type)} has no ${name}`);
  return checker.getTypeOfSymbol(field);
}

function eventRows(): string[][] {
  const streamed = typeNamed('views.ts', 'StreamedEvent');
  const shapes = streamed.isUnion() ? streamed.types : [];
  const stored = nodesIn(`${CONTRACTS}/events.ts`, ts.isCallExpression).flatMap((call) => {
    const [name] = call.arguments;
    if (call.expression.getText() !== 'event' || !name || !ts.isStringLiteral(name)) return [];
    const shape = shapes.find((one) => checker.typeToString(fieldIn(one, 'type')) === `"${name.text}"`);
    return shape ? [[code(name.text), commentOn(call), fieldsOf(shape, IN_EVERY_EVENT)]] : [];
  });
  const live = fieldsOf(typeNamed('events.ts', 'LiveText'), IN_EVERY_EVENT);
  return [
    ...stored,
    [code('token_stream'), 'Text as a model writes it, a checked sentence at a time.', live],
  ];
}

const commentOn = (node: ts.Node) =>
  /\/\*\*(.*?)\*\//s.exec(node.getFullText().slice(0, node.getLeadingTriviaWidth()))?.[1]?.trim() ?? '';

function membersOf(name: string) {
  const declaration = declarationIn(`${CONTRACTS}/messages.ts`, name);
  const members = ts.isInterfaceDeclaration(declaration) ? [...declaration.members] : [];
  return members.filter(ts.isPropertySignature).map((member) => ({
    name: member.name.getText().replaceAll("'", ''),
    node: member.type,
    type: checker.getTypeAtLocation(member),
    note: commentOn(member),
  }));
}

const requestRows = () =>
  membersOf('Requests').map(({ name, node, type, note }) => [
    code(name),
    handlerOf(name),
    fieldsOf(fieldIn(type, 'message'), ['tenant_id']),
    spelt(node && ts.isTypeReferenceNode(node) ? node.typeArguments?.[1] : undefined).replace(
      '`undefined`',
      'none',
    ),
    note,
  ]);

const services = ServiceName.options.map((name) => {
  const folder = join(ROOT, 'apps', name, 'src');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  );
  return { name, source: files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n') };
});

function handlerOf(subject: string): string {
  const handles = ({ source }: { source: string }) =>
    ['@Serves', '@Consumes'].some((decorator) => source.includes(`${decorator}('${subject}'`));
  const service = services.find(handles);
  if (!service) throw new Error(`No service handles ${subject}`);
  return service.name;
}
