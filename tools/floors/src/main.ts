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
  ...{ tempDirectory: folder, reportsDirectory, reporter: ['json-summary'], omitRelative: true },
  include: ['apps/*/dist/**', 'libs/missions/dist/**'],
  exclude: ['apps/console/**'],
  all: true,
  src: ['apps', 'libs/missions/dist'],
}).run();

type Summary = Record<string, { lines: { total: number; covered: number } }>;
const summary = JSON.parse(readFileSync(join(reportsDirectory, 'coverage-summary.json'), 'utf8')) as Summary;

for (const [part, floor, files] of FLOORS) {
  const own = Object.entries(summary).filter(([path]) => files.test(relative('.', path)));
  const count = (kind: 'total' | 'covered') => own.reduce((sum, [, { lines }]) => sum + lines[kind], 0);
  const share = (100 * count('covered')) / count('total');
  const passes = share > floor;
  console.log(`${passes ? 'ok  ' : 'FAIL'} ${part}: ${share.toFixed(1)}% of ${count('total')} lines; the floor is ${floor}%`);
  if (!passes) process.exitCode = 1;
}
