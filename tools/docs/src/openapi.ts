import { STATUS_CODES } from 'node:http';
import { CSRF_HEADER, may, Problem, Role, VERSION, type ProblemCode } from '@warrant/contracts';
import { ts } from 'ts-json-schema-generator';
import { z } from 'zod';
import { declarationIn, nodesIn, ROUTES_FILE } from './program.js';
import type { Reply, Route } from './route.js';
import { ROUTES } from './routes.js';
import { referenceTo, TypeSchemas, type Schema } from './type-schemas.js';

const PROBLEM = { 'application/problem+json': { schema: referenceTo('ProblemDocument') } };
const UPLOAD = {
  type: 'object',
  properties: { file: { type: 'string', format: 'binary' } },
  required: ['file'],
};

export function openApiDocument(): object {
  const schemas = new TypeSchemas();
  const paths: Record<string, Record<string, object>> = {};
  for (const [tag, routes] of Object.entries(ROUTES)) {
    for (const [name, route] of Object.entries(routes)) {
      const [method = '', path = ''] = name.split(' ');
      const operations = (paths[path.replace(/:(\w+)/g, '{$1}')] ??= {});
      operations[method.toLowerCase()] = { tags: [tag], ...operation(name, route, schemas) };
    }
  }
  const shared = declarationIn(ROUTES_FILE, 'Shared');
  if (ts.isTypeAliasDeclaration(shared)) schemas.of(shared.type);
  return {
    openapi: '3.1.0',
    info: {
      title: 'Warrant',
      version: VERSION,
      license: { name: 'MIT', identifier: 'MIT' },
      description:
        "Research missions whose every statement opens onto its source sentence. Times are ISO 8601 in UTC. An error is an RFC 9457 problem document, and another tenant's object is a 404. Ignore fields and event types that you do not know.",
    },
    servers: [{ url: '/' }],
    tags: Object.keys(ROUTES).map((name) => ({ name })),
    paths,
    components: {
      securitySchemes: {
        key: {
          type: 'http',
          scheme: 'bearer',
          description: "A tenant's key, or an OpenID Connect access token.",
        },
        operator_key: { type: 'http', scheme: 'bearer', description: '`WARRANT_ADMIN_KEY`.' },
        cookie: {
          ...{ type: 'apiKey', in: 'cookie', name: 'warrant_sign_in' },
          description: `The console's. With it, a change also needs \`${CSRF_HEADER}: 1\`.`,
        },
      },
      schemas: schemas.components(),
    },
  };
}

function operation(name: string, route: Route, schemas: TypeSchemas): object {
  const { access, summary, note, body, replies } = route;
  const types = typeArgumentsOf(name);
  const contentOf = (reply: Reply) => {
    const type = types.find(({ status, media }) => media === reply.media && replies[status]?.includes(reply));
    if (!type) return {};
    const schema = schemas.of(type.node);
    return reply.media === 'application/json'
      ? { schema }
      : { schema: { type: 'string' }, 'x-event-data': schema };
  };
  const responses = Object.entries(replies).map(([status, kinds]): [string, Schema] => [
    status,
    {
      description: STATUS_CODES[status],
      content:
        kinds.length > 0 ? Object.fromEntries(kinds.map((one) => [one.media, contentOf(one)])) : undefined,
    },
  ]);
  const [media, schema] =
    body === 'upload' ? ['multipart/form-data', UPLOAD] : ['application/json', body && inputSchema(body)];
  return {
    operationId: name.replace('/api', '').replaceAll(':', 'by_').replace(/\W+/g, '_').toLowerCase(),
    summary,
    description: [note, whoMay(access)].filter(Boolean).join('\n\n'),
    security: securityOf(name, access),
    parameters: parametersOf(name, route),
    requestBody: schema && { required: true, content: { [media]: { schema } } },
    responses: withProblems(Object.fromEntries(responses), problemsOf(name, route)),
  };
}

const calls = nodesIn(ROUTES_FILE, ts.isCallExpression);

/** The types in a route's `json<…>()` and `events<…>()`, each with the status that it stands under. */
function typeArgumentsOf(route: string) {
  const keyAbove = (node: ts.Node, isKey: (name: ts.Node) => boolean) => {
    const entry = ts.findAncestor(node, (one) => ts.isPropertyAssignment(one) && isKey(one.name));
    return entry && ts.isPropertyAssignment(entry) ? entry.name.getText() : undefined;
  };
  return calls.flatMap(({ typeArguments, expression }) => {
    const [node] = typeArguments ?? [];
    if (!node || keyAbove(node, ts.isStringLiteral) !== `'${route}'`) return [];
    const media = expression.getText() === 'json' ? 'application/json' : 'text/event-stream';
    return { node, media, status: Number(keyAbove(node, ts.isNumericLiteral) ?? 200) };
  });
}

function inputSchema(schema: z.ZodType) {
  const { $schema, ...plain } = z.toJSONSchema(schema, { io: 'input' });
  return plain;
}

function whoMay(access: Route['access']): string {
  if (access === 'anyone') return 'It needs no key.';
  if (access === 'operator') return "It takes the operator's key.";
  return `Roles: ${Role.options.filter((role) => may(role, access)).join(', ')}.`;
}

function securityOf(name: string, access: Route['access']): object[] {
  if (access === 'anyone') return [];
  if (access === 'operator') return [{ operator_key: [] }];
  return [{ key: [access] }, ...(name.includes(' /api/') ? [{ cookie: [access] }] : [])];
}

function parametersOf(route: string, { query, headers = {} }: Route): object[] {
  const text = { type: 'string' };
  const { properties = {}, required = [] } = query ? inputSchema(query) : {};
  return [
    ...[...route.matchAll(/:(\w+)/g)].map(([, name]) => ({ name, in: 'path', required: true, schema: text })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    })),
    ...Object.entries(headers).map(([name, description]) => ({
      name,
      in: 'header',
      description,
      schema: text,
    })),
  ];
}

function problemsOf(name: string, { access, query, headers, body, problems = [] }: Route): ProblemCode[] {
  const when = (applies: unknown, ...codes: ProblemCode[]) => (applies ? codes : []);
  return [
    ...when(access !== 'anyone', 'unauthenticated', 'forbidden'),
    ...when(access !== 'anyone' && access !== 'operator', 'rate_limited'),
    ...when(name.includes('/:'), 'not_found'),
    ...when(body, 'malformed_request', 'too_large', 'unsupported_type'),
    ...when(body ?? query ?? headers, 'invalid_input'),
    ...problems,
  ];
}

function withProblems(responses: Record<string, Schema>, codes: ProblemCode[]): Record<string, Schema> {
  const statusOf = (code: ProblemCode) => new Problem(code, '').status;
  const listed = codes.map(statusOf).map((status): [number, Schema] => [
    status,
    {
      description: codes.flatMap((code) => (statusOf(code) === status ? `\`${code}\`` : [])).join(' or '),
      content: { ...(responses[status]?.content as Schema | undefined), ...PROBLEM },
    },
  ]);
  const otherwise = { description: 'Another problem, such as `unavailable`', content: PROBLEM };
  return { ...responses, ...Object.fromEntries(listed), default: otherwise };
}
