import { createFormatter, createParser, SchemaGenerator, ts } from 'ts-json-schema-generator';
import { checker, config, program } from './program.js';

export type Schema = Record<string, unknown>;

const isFromZod = (node: ts.Node) => ts.isTypeReferenceNode(node) && /^z\./.test(nameOf(node.typeName));
const nameOf = (name: ts.EntityName): string =>
  ts.isIdentifier(name) ? name.text : `${nameOf(name.left)}.${name.right.text}`;

const typeNamedAs = (node: ts.Node) =>
  ts.isVariableDeclaration(node)
    ? checker.getSymbolAtLocation(node.name)?.declarations?.find(ts.isTypeAliasDeclaration)
    : undefined;

// The generator reads syntax. So the compiler spells out what zod infers, and a name that is both a zod schema and a type means the type.
const parser = createParser(program, config, (chain) => {
  const parsers = chain as typeof chain & Pick<ReturnType<typeof createParser>, 'createType'>;
  chain.addNodeParser({
    supportsNode: (node) => isFromZod(node) || typeNamedAs(node) !== undefined,
    createType(node, context) {
      const plain =
        typeNamedAs(node) ??
        checker.typeToTypeNode(
          checker.getTypeAtLocation(node),
          undefined,
          ts.NodeBuilderFlags.NoTruncation | ts.NodeBuilderFlags.InTypeAlias,
        );
      if (!plain) throw new Error(`The compiler cannot spell out ${node.getText()}`);
      return parsers.createType(plain, context);
    },
  });
});
const generator = new SchemaGenerator(program, parser, createFormatter(config), config);

/** JSON Schemas of TypeScript types. Those with a name gather in `components()`. */
export class TypeSchemas {
  private readonly named: Record<string, Schema> = {};

  of(type: ts.TypeNode): Schema {
    // The generator spells out the type that it is given, but refers to the items of a list by name.
    const { items, definitions = {} } = generator.createSchemaFromNodes([
      ts.factory.createArrayTypeNode(type),
    ]);
    const convert = (schema: unknown) => asOpenApi(schema, definitions) as Schema;
    for (const [name, definition] of Object.entries(definitions))
      if (!isGeneric(name)) this.named[name] = convert(definition);
    return convert(items);
  }

  /** What zod infers arrives without names, so any copy of a component becomes a reference to it. */
  components(): Record<string, Schema> {
    const named = Object.entries(this.named).sort(([one], [other]) => (one < other ? -1 : 1));
    const shapeOf = ({ description, ...shape }: Schema) => JSON.stringify(shape);
    const names = new Map(
      named.flatMap(([name, one]) => ((one.properties ?? one.anyOf) ? [[shapeOf(one), name]] : [])),
    );
    const fold = (key: string, value: unknown) => {
      const name = key && typeof value === 'object' && value && names.get(shapeOf(value as Schema));
      return name ? referenceTo(name) : value;
    };
    return Object.fromEntries(
      named.map(([name, one]) => [name, JSON.parse(JSON.stringify(one, fold)) as Schema]),
    );
  }
}

export const referenceTo = (name: string): Schema => ({ $ref: `#/components/schemas/${name}` });

/** `Page<Item>` is no name for a component. */
const isGeneric = (name: string) => name.includes('<');

/** The generator writes draft 7. OpenAPI 3.1 differs in its tuples, and in where definitions stand. */
function asOpenApi(value: unknown, definitions: Record<string, unknown>): unknown {
  if (Array.isArray(value)) return value.map((item) => asOpenApi(item, definitions));
  if (typeof value !== 'object' || value === null) return value;
  const { $ref, ...rest } = value as Schema;
  const name = typeof $ref === 'string' ? $ref.replace('#/definitions/', '') : undefined;
  if (name && isGeneric(name)) return asOpenApi({ ...(definitions[name] as Schema), ...rest }, definitions);
  // A reply may gain fields, and that should break no client.
  if (rest.additionalProperties === false) delete rest.additionalProperties;
  const fields = Object.entries(rest).map(([key, field]) => [
    key === 'items' && Array.isArray(field) ? 'prefixItems' : key,
    asOpenApi(field, definitions),
  ]);
  return { ...(name && referenceTo(name)), ...(Object.fromEntries(fields) as Schema) };
}
