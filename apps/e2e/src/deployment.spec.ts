import fs from 'node:fs';

const root = new URL('../../../', import.meta.url);
const read = (path) => fs.readFileSync(new URL(path, root), 'utf8');

/** As a key, a property or a string. */
const SETTING = /(?<=[.'])(WARRANT|OIDC)_[A-Z_]+|(WARRANT|OIDC)_[A-Z_]+(?=:)/g;

/** Compose sets these itself, or they are for the command line alone. */
const NOT_PASSED_ON = ['WARRANT_DATA_DIR', 'WARRANT_NAMESPACE', 'WARRANT_URL', 'WARRANT_API_KEY'];

it('passes every setting that a service reads from .env to some container', () => {
  const sources = ['apps', 'libs']
    .flatMap((group) => fs.readdirSync(new URL(group, root)).map((name) => `${group}/${name}/src/`))
    .filter((folder) => !/e2e|testing|console/.test(folder))
    .flatMap((folder) =>
      fs.readdirSync(new URL(folder, root), { recursive: true }).map((file) => folder + file),
    )
    .filter((path) => /(?<!\.spec|\.fixture)\.ts$/.test(path));
  const settings = new Set(sources.flatMap((path) => read(path).match(SETTING) ?? []));
  const compose = read('docker-compose.yml');

  expect(settings).toContain('WARRANT_MODEL');
  expect([...settings].filter((name) => !compose.includes(` ${name}:`)).sort()).toEqual(NOT_PASSED_ON.sort());
});
