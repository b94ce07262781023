import fs from 'node:fs';
import { join } from 'node:path';
import { useTerminal } from './cli.fixture.js';
import { QUESTION, readable, scripted, tenantWithLibrary } from './deliverables.fixture.js';
import { useWarrant } from './mission.fixture.js';

const world = useWarrant('servers');
const { folder, launch } = useTerminal();
let env;
beforeAll(async () => {
  const { url, key } = (await tenantWithLibrary(world.warrant)).connection;
  env = { WARRANT_URL: url, WARRANT_API_KEY: key };
});

const run = (args, input) => launch(['run', QUESTION, '--out', 'out.json', ...args], { env, input }).ended;
const report = () => readable(JSON.parse(fs.readFileSync(join(folder, 'out.json'), 'utf8')));

it('takes lists and weights as inputs, and an option by its number', async () => {
  world.model.script = scripted({
    recommendation_report: ({ found }) => ({
      options: [
        ['Zorvatide', '41%', 5],
        ['Allopurinol', '25%', 3],
      ].map(([name, words, score]) => ({
        ...{ name, description: found(words) },
        ratings: [1, 2].map((number) => ({ number, score, basis: found(words) })),
      })),
    }),
  });
  const inputs = ['options=zorvatide, allopurinol', 'criteria=benefit:3,cost'];
  const ended = await run(['--mission', 'recommendation', '--input', ...inputs], 'y\n2\ny\n');
  expect(ended).toMatchObject({ code: 0, stderr: expect.stringMatching(/1\. Zorvatide.*\(recommended\)/) });
  expect(report().block('ranking', 'table').columns.slice(3)).toEqual(['Benefit (75%)', 'Cost (25%)']);
  expect(report().words('bottom_line')).toContain('“Allopurinol” was chosen');
});

it('names a document by its path, and says which inputs there are', async () => {
  fs.writeFileSync(join(folder, 'a.md'), 'Zorvatide is a gout drug.');
  fs.writeFileSync(join(folder, 'b.md'), 'Zorvatide is sold for gout.');
  const args = ['--mission', 'critique', '--yes', '--files', 'a.md', 'b.md', '--input'];
  expect((await run([...args, 'text=b.md'])).stderr).toContain("This mission's inputs: draft.");
  await run([...args, 'draft=b.md']);
  expect(
    report()
      .rows('statements')
      .map(([, text]) => text),
  ).toEqual(['Zorvatide is sold for gout.']);
});
