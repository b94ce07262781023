import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Report } from 'c8';

// Jest sees only its own process, so jest.config.js holds the floors of the libraries that tests call directly.

/** The least share of lines that must run, as a percentage. */
const FLOORS: [part: string, floor: number, files: RegExp][] = [
  ['Approvals', 95, /^apps\/(?:hitl\/dist|gateway\/dist\/approvals)\//],
  ['The rules', 95, /^apps\/worker\/dist\/jobs\/(?:report\/check-rules|plan\/check-text)\./],
  ['Streaming', 85, /^apps\/(?:gateway\/dist\/sessions\/event-|worker\/dist\/live-text)/],
  ['Workers', 80, /^(?:apps\/worker\/dist|libs\/missions\/dist\/workers)\//],
  ['The tool executor', 85, /^apps\/tool-executor\/dist\//],
  ['Memory', 80, /^apps\/memory\/dist\//],
  ['Missions', 85, /^libs\/missions\/dist\/missions\//],
];

const folder = process.env.SERVICE_COVERAGE ?? '';
const reportsDirectory = join(folder, 'report');
await new Report({
  ...{ tempDirectory: folder, reportsDirectory, reporter: ['json'], omitRelative: true },
  include: ['apps/*/dist/**', 'libs/missions/dist/**'],
  exclude: ['apps/console/**'],
  all: true,
  src: ['apps', 'libs/missions/dist'],
}).run();

/** c8 calls each line a statement, and numbers them from 0. */
type Coverage = Record<string, { s: Record<number, number> }>;
const coverage = JSON.parse(readFileSync(join(reportsDirectory, 'coverage-final.json'), 'utf8')) as Coverage;

/** How often each line ran. The helpers that the compiler puts above a file with decorators are not Warrant's code. */
function runsOfOwnLines(path: string, runs: Record<number, number>): number[] {
  const [helpers = ''] = /^(?:function _ts_[^]*?\n\}\n)+/.exec(readFileSync(path, 'utf8')) ?? [];
  return Object.values(runs).slice(helpers.split('\n').length - 1);
}

for (const [part, floor, files] of FLOORS) {
  const lines = Object.entries(coverage)
    .filter(([path]) => files.test(relative('.', path)))
    .flatMap(([path, { s }]) => runsOfOwnLines(path, s));
  const share = (100 * lines.filter((runs) => runs > 0).length) / lines.length;
  const passes = share > floor;
  console.log(
    `${passes ? 'ok  ' : 'FAIL'} ${part}: ${share.toFixed(1)}% of ${lines.length} lines; the floor is ${floor}%`,
  );
  if (!passes) process.exitCode = 1;
}
