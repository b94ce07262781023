import { join } from 'node:path';
import { createProgram, DEFAULT_CONFIG, ts, type CompletedConfig } from 'ts-json-schema-generator';

export const ROOT = join(import.meta.dirname, '../../..');
export const ROUTES_FILE = 'tools/docs/src/routes.ts';

export const config: CompletedConfig = {
  ...DEFAULT_CONFIG,
  path: join(ROOT, ROUTES_FILE),
  tsconfig: join(ROOT, 'tsconfig.json'),
  skipTypeCheck: true,
  topRef: false,
  encodeRefs: false,
};

/** The routes and the contracts, as the compiler sees them. */
export const program = createProgram(config);
export const checker = program.getTypeChecker();

export function nodesIn<Node extends ts.Node>(
  path: string,
  isWanted: (node: ts.Node) => node is Node,
): Node[] {
  const found: Node[] = [];
  const visit = (node: ts.Node): void => {
    if (isWanted(node)) found.push(node);
    node.forEachChild(visit);
  };
  program.getSourceFile(join(ROOT, path))?.forEachChild(visit);
  return found;
}

export function declarationIn(path: string, name: string): ts.InterfaceDeclaration | ts.TypeAliasDeclaration {
  const isType = (node: ts.Node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
  const declaration = nodesIn(path, isType).find((node) => node.name.text === name);
  if (!declaration) throw new Error(`${path} no longer declares ${name}`);
  return declaration;
}
