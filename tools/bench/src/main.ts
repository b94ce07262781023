import { availableParallelism, cpus } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { CONTENDERS, type ContenderName } from './contenders/index.js';
import type { Topology } from './deployment.js';
import type { Load } from './measure.js';
import { compare } from './scenarios/compare.js';
import { cost } from './scenarios/cost.js';
import { crowd } from './scenarios/crowd.js';
import { latency } from './scenarios/latency.js';
import { waiting } from './scenarios/waiting.js';
import { AREAS, wide } from './scenarios/wide.js';
import { compareTable, costTable, crowdTable, latencyTable, waitingTable, wideTable } from './table.js';

interface Settings extends Load {
  topology: Topology;
  contender: ContenderName;
  rounds: number;
  arrivals: 'steady' | 'together';
  area?: keyof typeof AREAS;
}

/** `missions` is the scenario's default. */
const scenario = <Figures extends object>(
  missions: number,
  measure: (settings: Settings) => Promise<Figures>,
  tabulate: (figures: Figures) => string,
) => ({
  missions,
  async run(settings: Settings) {
    const figures = await measure(settings);
    return { figures, table: tabulate(figures) };
  },
});

const SCENARIOS = {
  compare: scenario(200, compare, compareTable),
  cost: scenario(200, cost, (figures) => costTable({ '': figures })),
  crowd: scenario(1_000, (settings) => crowd({ ...settings, model: 'slow' }), crowdTable),
  latency: scenario(
    100,
    async (settings) => ({ waits: await latency(settings) }),
    ({ waits }) => latencyTable(waits),
  ),
  waiting: scenario(10_000, waiting, waitingTable),
  wide: scenario(
    1,
    async (settings) => ({ timings: await wide(settings) }),
    ({ timings }) => wideTable(timings),
  ),
};

function count(text: string): number {
  if (!/^[1-9]\d{0,4}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1 to 99999.');
  return Number(text);
}

const choice = (flags: string, description: string, choices: string[]) =>
  new Option(flags, description).choices(choices).default(choices[0]);

const { json, ...options } = new Command('npm run bench --')
  .description('Measures what Warrant costs and how soon it answers, alone and against LangGraph.')
  .addOption(choice('--scenario <name>', 'what to measure', Object.keys(SCENARIOS)))
  .option('--missions <count>', 'missions to measure, after a warm-up (default: by scenario)', count)
  .option('--concurrency <count>', 'compare, cost and waiting: missions in flight at once', count, 50)
  .addOption(
    choice('--topology <name>', 'one process on real servers, six processes, or no servers', [
      'servers',
      'apart',
      'embedded',
    ]),
  )
  .option('--rounds <count>', 'compare: how often each contender runs with the instant model', count, 1)
  .addOption(choice('--contender <name>', 'cost: whom to measure', Object.keys(CONTENDERS)))
  .addOption(choice('--model <pace>', 'cost: how fast the model and PubMed answer', ['instant', 'realistic']))
  .addOption(
    choice('--arrivals <manner>', 'crowd: evenly spaced, or all in one instant', ['steady', 'together']),
  )
  .addOption(new Option('--area <name>', 'wide: only this part').choices(Object.keys(AREAS)))
  .option('--json', 'print one line of JSON')
  .parse()
  .opts<Omit<Settings, 'missions'> & { scenario: keyof typeof SCENARIOS; missions?: number; json?: true }>();

const chosen = SCENARIOS[options.scenario];
const settings = { missions: chosen.missions, ...options };
const machine = `Node ${process.versions.node}, ${availableParallelism()} cores, ${cpus()[0]?.model ?? ''}`;
console.error(`${options.scenario}; ${settings.topology}; ${machine}`);
try {
  const { figures, table } = await chosen.run(settings);
  console.log(json ? JSON.stringify({ ...figures, settings, machine }) : table);
} catch (error) {
  console.error('The benchmark failed, and has no figures.', error);
  // Missions still in flight would go on trying to reconnect.
  process.exit(1);
}
