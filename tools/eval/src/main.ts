import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { startServers, Warrant, type Servers } from '@warrant/testing';
import { Data } from './data.js';
import type { Measure, Part } from './part.js';
import { PARTS } from './parts.js';

const USAGE = `Usage: npm run eval -- <folder> [--only <part>]... [--sample <count>] [--servers] [--misses]
Parts: ${Object.keys(PARTS).join(', ')}`;
const MISSES_SHOWN = 5;

const { data, parts, sample, options } = readArguments();
const servers = options.servers ? await startServers() : undefined;
let missed = 0;
printRow('Figure', 'Measured', 'Target', 'Met');
try {
  for (const [name, part] of parts) {
    for await (const measure of measuresOf(name, part, servers)) {
      print(measure);
      if (measure.met === false) missed++;
    }
  }
} finally {
  await servers?.stop();
}
console.log(missed > 0 ? `\nTargets missed: ${missed}.` : '\nEvery target was met.');
process.exitCode = missed > 0 ? 1 : 0;

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        only: { type: 'string', multiple: true },
        sample: { type: 'string' },
        servers: { type: 'boolean' },
        misses: { type: 'boolean' },
      },
    });
    if (positionals.length !== 1) throw new Error('Name one folder of evaluation data.');
    // npm runs scripts in the checkout's root, but a path on the command line is the caller's.
    const data = new Data(resolve(process.env.INIT_CWD ?? '.', ...positionals));
    if (!existsSync(data.path('.'))) {
      throw new Error(`There is no folder ${data.path('.')}. docs/evaluation.md says what it should hold.`);
    }
    const parts = (values.only ?? Object.keys(PARTS)).map((name) => {
      const part = Object.hasOwn(PARTS, name) ? PARTS[name] : undefined;
      if (!part) throw new Error(`There is no part "${name}".`);
      return [name, part] as const;
    });
    if (!/^[1-9]\d*$/.test(values.sample ?? '1')) throw new Error('--sample takes a whole number from 1.');
    return { data, parts, sample: Number(values.sample ?? Infinity), options: values };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    return process.exit(2);
  }
}

/** A part that breaks is a missed target, and the others still run. */
async function* measuresOf(name: string, part: Part, servers?: Servers): AsyncIterable<Measure> {
  const started: Warrant[] = [];
  const start = async (env?: Record<string, string>) => {
    const topology = servers ? 'servers' : 'embedded';
    const warrant = await Warrant.start({ topology, servers: servers?.urls, env });
    started.push(warrant);
    return warrant;
  };
  try {
    yield* part({ data, start, env: process.env, sample });
  } catch (error) {
    yield { name, value: 'broke off', target: 'runs', met: false, misses: [(error as Error).message] };
  } finally {
    await Promise.all(started.map((warrant) => warrant.stop()));
  }
}

function print({ name, value, target = '', met, misses = [], note }: Measure): void {
  printRow(name, value, target, met === undefined ? '' : met ? 'yes' : 'NO');
  if (note) console.log(`    ${note}`);
  const shown = options.misses ? misses : misses.slice(0, met === false ? MISSES_SHOWN : 0);
  for (const miss of shown) console.log(`    ${miss}`);
}

function printRow(name: string, value: string, target: string, met: string): void {
  console.log(`${name.padEnd(54)} ${value.padEnd(26)} ${target.padEnd(16)} ${met}`.trimEnd());
}
