import { availableParallelism, cpus } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { startWarrant } from './contenders/warrant.js';
import type { Topology } from './deployment.js';
import { measure, type Figures, type Load } from './measure.js';
import { exportsTable, exportTimes } from './scenarios/exports.js';
import { latency } from './scenarios/latency.js';
import { waiting } from './scenarios/waiting.js';
import { costTable, latencyTable, waitingTable } from './table.js';
import { PACES, Workload } from './workload/workload.js';

type Settings = Load & { topology: Topology };

interface Scenario {
  missions: number;
  describe(settings: Settings): string;
  run(settings: Settings): Promise<{ figures: object; table: string }>;
}

const SCENARIOS = {
  cost: {
    missions: 100,
    describe: ({ missions, concurrency, model }) =>
      `${missions} deep dives, ${concurrency} at once; ${model} model`,
    run: (settings) => cost(settings).then((figures) => ({ figures, table: costTable(figures) })),
  },
  latency: {
    missions: 100,
    describe: ({ missions }) => `${missions} rounds of two deep dives and two chats, one at a time`,
    run: (settings) =>
      latency(settings).then((waits) => ({ figures: { waits }, table: latencyTable(waits) })),
  },
  waiting: {
    missions: 10_000,
    describe: ({ missions }) => `${missions} sessions waiting at plan approval; no model`,
    run: (settings) => waiting(settings).then((figures) => ({ figures, table: waitingTable(figures) })),
  },
  exports: {
    missions: 1,
    describe: () => 'one report of 1,000 claims, in every format',
    run: ({ topology }) =>
      exportTimes({ topology, claims: 1_000 }).then((figures) => ({ figures, table: exportsTable(figures) })),
  },
} satisfies Record<string, Scenario>;

function count(text: string): number {
  if (!/^[1-9]\d{0,4}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1 to 99999.');
  return Number(text);
}

const { json, ...options } = new Command('npm run bench --')
  .description('Measures what Warrant costs, and how soon it answers.')
  .addOption(
    new Option('--scenario <name>', 'what to measure').choices(Object.keys(SCENARIOS)).default('cost'),
  )
  .option('--missions <count>', 'missions to measure, after a warm-up (default: 100; waiting: 10000)', count)
  .option('--concurrency <count>', 'missions in flight at once (not for latency)', count, 50)
  .addOption(
    new Option('--topology <name>', 'one process on real servers, six processes, or no servers')
      .choices(['servers', 'apart', 'embedded'])
      .default('servers'),
  )
  .addOption(
    new Option('--model <pace>', 'how fast the model and PubMed answer (cost only)')
      .choices(Object.keys(PACES))
      .default('instant'),
  )
  .option('--json', 'print one line of JSON')
  .parse()
  .opts<Omit<Settings, 'missions'> & { scenario: keyof typeof SCENARIOS; missions?: number; json?: true }>();

async function cost(settings: Settings): Promise<Figures> {
  const workload = await Workload.start();
  try {
    const contender = await startWarrant(settings.topology, workload.env);
    return await measure(contender, workload, settings).finally(() => contender.stop());
  } finally {
    await workload.close();
  }
}

const scenario: Scenario = SCENARIOS[options.scenario];
const settings = { missions: scenario.missions, ...options };
const machine = `Node ${process.versions.node}, ${availableParallelism()} cores, ${cpus()[0]?.model ?? ''}`;
console.error(`${scenario.describe(settings)}; ${settings.topology}; ${machine}`);
try {
  const { figures, table } = await scenario.run(settings);
  console.log(json ? JSON.stringify({ ...settings, machine, ...figures }) : table);
} catch (error) {
  console.error('The benchmark failed, and has no figures.', error);
  // Missions still in flight would go on trying to reconnect.
  process.exit(1);
}
