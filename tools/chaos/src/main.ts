import { loadavg } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { fairness } from './scenarios/fairness.js';
import { faults } from './scenarios/faults.js';
import { leaks } from './scenarios/leaks.js';
import { poison } from './scenarios/poison.js';
import { scaling } from './scenarios/scaling.js';
import { takeover } from './scenarios/takeover.js';
import { Stage, type Findings } from './stage.js';

const MOST_SHOWN = 30;

interface Options {
  only?: (keyof typeof SCENARIOS)[];
  seed: string;
  sessions?: number;
  faults: number;
}

const SCENARIOS = {
  faults: ({ seed, sessions = 1_000, faults: count }: Options) =>
    faults({
      seed,
      sessions,
      faults: count,
      gapMs: 4_000,
      longestMs: 15_000,
      replicas: 2,
      say: console.error,
    }),
  takeover,
  poison,
  scaling,
  fairness,
  leaks: ({ sessions = 5_000 }: Options) => leaks(sessions),
};

function whole(text: string): number {
  if (/^[1-9]\d{0,4}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 to 99999.');
}

const options = new Command('npm run chaos --')
  .description('Starts servers and services of its own, breaks them, and checks what Warrant promises.')
  .addOption(new Option('--only <scenarios...>', 'some scenarios').choices(Object.keys(SCENARIOS)))
  .option('--seed <text>', "decides the faults, their order and length, and each analyst's habits", '1')
  .option('--sessions <count>', 'for faults (default: 1000) and leaks (default: 5000)', whole)
  .option('--faults <count>', 'how many faults', whole, 60)
  .parse()
  .opts<Options>();

for (const signal of ['SIGINT', 'SIGTERM'])
  process.on(signal, () => void Stage.abandonAll().finally(() => process.exit(130)));

let broken = false;
for (const name of options.only ?? (Object.keys(SCENARIOS) as (keyof typeof SCENARIOS)[])) {
  console.log(`\n${name} (load average before it: ${loadavg()[0]?.toFixed(1) ?? 'unknown'})`);
  const { figures, breaches } = await SCENARIOS[name](options).catch((error: unknown): Findings => ({
    figures: {},
    breaches: [`It could not be run: ${String(error)}`],
  }));
  for (const [what, figure] of Object.entries(figures)) console.log(`  ${what}: ${figure}`);
  for (const breach of breaches.slice(0, MOST_SHOWN)) console.log(`  BROKEN: ${breach}`);
  console.log(
    breaches.length > 0 ? `  Promises were broken ${breaches.length} times.` : '  Every promise held.',
  );
  broken ||= breaches.length > 0;
}
// A stuck session's client would otherwise keep the process alive.
process.exit(broken ? 1 : 0);
