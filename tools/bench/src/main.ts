import { availableParallelism, cpus } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { startWarrant, type Topology } from './contenders/warrant.js';
import { measure, type Figures, type Load } from './measure.js';
import { table } from './table.js';
import { PACES, Workload } from './workload/workload.js';

function count(text: string): number {
  if (!/^[1-9]\d{0,4}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1 to 99999.');
  return Number(text);
}

const { json, ...settings } = new Command('npm run bench --')
  .description('Measures what a deep dive costs.')
  .option('--missions <count>', 'missions to measure, after a warm-up', count, 100)
  .option('--concurrency <count>', 'missions in flight at once', count, 50)
  .addOption(
    new Option('--topology <name>', 'one process on real servers, six processes, or no servers')
      .choices(['servers', 'apart', 'embedded'])
      .default('servers'),
  )
  .addOption(
    new Option('--model <pace>', 'how fast the model and PubMed answer')
      .choices(Object.keys(PACES))
      .default('instant'),
  )
  .option('--json', 'print one line of JSON')
  .parse()
  .opts<Load & { topology: Topology; json?: true }>();

async function benchmark(): Promise<Figures> {
  const workload = await Workload.start();
  try {
    const contender = await startWarrant(settings.topology, workload.env);
    return await measure(contender, workload, settings).finally(() => contender.stop());
  } finally {
    await workload.close();
  }
}

const { missions, concurrency, topology, model } = settings;
const machine = `Node ${process.versions.node}, ${availableParallelism()} cores, ${cpus()[0]?.model ?? ''}`;
console.error(`${missions} deep dives, ${concurrency} at once; ${topology}; ${model} model; ${machine}`);
try {
  const figures = await benchmark();
  console.log(json ? JSON.stringify({ ...settings, machine, ...figures }) : table(figures));
} catch (error) {
  console.error('The benchmark failed, and has no figures.', error);
  // Missions still in flight would go on trying to reconnect.
  process.exit(1);
}
