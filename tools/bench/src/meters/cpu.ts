import fs from 'node:fs';
import { sum } from '../numbers.js';

/** Linux reports CPU time in hundredths of a second, whatever the kernel's own tick. */
const MS_A_TICK = 10;

interface Stat {
  parent: number;
  ownTicks: number;
  /** Of children that have exited and been waited for. */
  reapedTicks: number;
}

function readStat(pid: number): Stat | undefined {
  let line: string;
  try {
    line = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
  } catch {
    return undefined;
  }
  // Numbered as in proc(5). The name, field 2, may hold spaces and brackets.
  const fields = line.slice(line.lastIndexOf(')') + 2).split(' ');
  const field = (number: number) => Number(fields[number - 3]);
  return { parent: field(4), ownTicks: field(14) + field(15), reapedTicks: field(16) + field(17) };
}

/** User and system time so far of a process, its threads and its children, living or not. */
export function cpuMs(pid: number): number {
  for (;;) {
    const stat = readStat(pid);
    if (!stat) throw new Error(`Cannot read /proc/${pid}/stat: the process has died, or this is not Linux.`);
    const children = fs
      .readdirSync('/proc')
      .filter((name) => /^\d+$/.test(name))
      .flatMap((name) => readStat(Number(name)) ?? [])
      .filter(({ parent }) => parent === pid);
    // A child reaped meanwhile would be counted in neither place.
    if (readStat(pid)?.reapedTicks !== stat.reapedTicks) continue;
    return MS_A_TICK * sum([stat, ...children].map((one) => one.ownTicks + one.reapedTicks));
  }
}

export const cpuMsByName = (processes: Record<string, number[]>): Record<string, number> =>
  Object.fromEntries(Object.entries(processes).map(([name, ids]) => [name, sum(ids.map(cpuMs))]));
