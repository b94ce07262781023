import fs from 'node:fs';
import { join } from 'node:path';
import { VERSION } from '@warrant/contracts';
import { strFromU8, unzipSync } from 'fflate';
import { productionDependencies } from '../workspaces.mjs';
import { LABEL, PAPER, writeOwnFiles } from './own-files.fixture.js';
import { read, ROOT, samplesIn } from './pages.fixture.js';
import { useShell } from './shell.fixture.js';

const SLOW = 600_000;
const manifest = JSON.parse(read('package.json'));
const [start, ask, installPacked, installFromGit, clientSample, ...untested] = samplesIn('README.md');

const shell = useShell();
const installed = join(shell.prefix, 'lib/node_modules', manifest.name);
const project = shell.folder('project');

/** The working tree as it stands, with what is not yet committed. */
async function commitCheckout() {
  const repository = shell.folder('repository');
  const git = `git --work-tree="${ROOT}" -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false`;
  await shell.run(`git init -q; ${git} add -A; ${git} commit -qnm Snapshot`, repository);
  return repository;
}

beforeAll(async () => {
  fs.writeFileSync(join(project, 'package.json'), '{"type": "module"}');
  const fromGit = installFromGit.replace('/path/to/warrant', await commitCheckout());
  await Promise.all([shell.run(installPacked, ROOT), shell.run(fromGit, project)]);
}, SLOW);
afterAll(() => fs.rmSync(join(ROOT, /\S+\.tgz/.exec(installPacked)[0]), { force: true }));

async function expectPages(url) {
  const textAt = async (path) => {
    const response = await fetch(url + path);
    expect([path, response.status]).toEqual([path, 200]);
    return response.text();
  };
  const [script] = /\/assets\/[^"]+\.js/.exec(await textAt('/'));
  expect(await textAt(script)).toContain('import');
  expect(JSON.parse(await textAt('/api/openapi.json')).info.version).toBe(manifest.version);
}

it(
  'starts and answers in a clone, as the README says',
  async () => {
    expect(untested).toEqual([]);
    // npm finds the checkout above it, and its own .env and data are left alone.
    const folder = fs.mkdtempSync(join(ROOT, 'dist/clone-'));
    try {
      // The last command of that sample is the one that is running now.
      await expectPages((await shell.serve(start.replace(/^npm test.*/m, ''), folder)).url);
      const [path] = /^\/.+\.md$/m.exec(await shell.run(ask, folder));
      expect(fs.readFileSync(path, 'utf8')).toMatch(/liver injury.*## References/s);
    } finally {
      fs.rmSync(folder, { recursive: true, maxRetries: 3 });
    }
  },
  SLOW,
);

describe('the packed file', () => {
  it(
    'runs the first mission in an empty folder',
    async () => {
      const folder = shell.folder('first-mission');
      await writeOwnFiles(folder);
      const [first, ...later] = samplesIn('docs/first-mission.md');
      let said = await shell.run(first, folder);
      // The page ends with the server. Starting it now spares each later command a start of its own.
      await expectPages((await shell.serve(later.pop(), folder)).url);
      for (const sample of later) said += await shell.run(sample, folder);
      expect(said).toContain('metformin.zip verifies');

      const bytes = (name) => fs.readFileSync(join(folder, name));
      expect(bytes('veltrazine.html').toString()).toMatch(/Boxed warning.*liver injury/s);
      const words = strFromU8(unzipSync(bytes('metformin.docx'))['word/document.xml']);
      for (const quoted of [LABEL, PAPER]) expect(words).toContain(quoted);
      expect(Object.keys(unzipSync(bytes('forecast.docx')))).toContainEqual(expect.stringMatching(/\.png$/));

      const findings = JSON.parse(await shell.run('warrant doctor --json', folder));
      expect(findings).toContainEqual({ subject: 'Settings', verdict: 'ok', detail: expect.any(String) });
    },
    SLOW,
  );

  it('depends on what its workspaces do, and names each of those in its code', () => {
    expect(manifest.version).toBe(VERSION);
    // If this fails, run `npm run dependencies:sync`.
    expect(manifest.dependencies).toEqual(productionDependencies());
    const code = fs
      .readdirSync(join(installed, 'dist'), { recursive: true })
      .filter((file) => file.endsWith('.js') && !file.startsWith('apps/console'))
      .map((file) => fs.readFileSync(join(installed, 'dist', file), 'utf8'))
      .join('\n');
    const unused = Object.keys(manifest.dependencies).filter(
      (name) => !new RegExp(`['"\`]${name}['"/]`).test(code),
    );
    expect(unused).toEqual([]);
    const imported = [...code.matchAll(/(?:^import .*?|import\()['"]((?:@[\w-]+\/)?\w[\w.-]*)['"/]/gm)];
    const declared = { ...manifest.dependencies, ...manifest.peerDependencies };
    expect(imported.map(([, name]) => name).filter((name) => !declared[name])).toEqual([]);
  });
});

describe('an install from git', () => {
  it(
    "serves, runs the README's code against that server, and verifies a bundle",
    async () => {
      const warrant = 'node_modules/.bin/warrant';
      const { url, key } = await shell.serve(`${warrant} serve`, project);
      await expectPages(url);
      fs.writeFileSync(join(project, 'sample.js'), clientSample);
      const said = await shell.run('node sample.js', project, { WARRANT_URL: url, WARRANT_API_KEY: key });
      expect(said).toMatch(/liver injury.* S\d+$/m);

      const script = `${warrant} doctor; ${warrant} run "Is veltrazine safe?" --examples -o a.zip; ${warrant} verify a.zip`;
      expect(await shell.run(script, project)).toContain('a.zip verifies');
    },
    SLOW,
  );

  it(
    'gives the client and the hook, with their types',
    async () => {
      fs.mkdirSync(join(project, 'node_modules/@types'), { recursive: true });
      for (const name of ['react', '@types/react'])
        fs.symlinkSync(join(ROOT, 'node_modules', name), join(project, 'node_modules', name));
      fs.writeFileSync(
        join(project, 'typed.ts'),
        `import { Client, type Report } from '${manifest.name}';
      import { useSession } from '${manifest.name}/react';
      const client = new Client({ url: '' });
      export const read = (): Promise<Report> => client.report('id');
      // @ts-expect-error A goal is text.
      export const begin = () => useSession(client).start({ goal: 1 });
      // @ts-expect-error There is no such status.
      export const isOdd = () => useSession(client).status === 'odd';
      console.log(typeof client.start, typeof useSession);`,
      );
      const compile = `"${join(ROOT, 'node_modules/.bin/tsc')}" --strict --module nodenext --target es2023 typed.ts`;
      expect(await shell.run(`${compile}; node typed.js`, project)).toBe('function function\n');
    },
    SLOW,
  );
});
