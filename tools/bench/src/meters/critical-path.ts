import type { Call } from '../workload/workload.js';

export interface Chain {
  ms: number;
  calls: number;
}

const longest = (chains: Chain[]) =>
  chains.reduce((best, chain) => (chain.ms > best.ms ? chain : best), { ms: 0, calls: 0 });

/** The greatest sum of delays over calls of which each began after the one before had ended. */
export function criticalPath(calls: Call[]): Chain {
  const chains: (Chain & { endedAt: number })[] = [];
  for (const { startedAt, endedAt, delayMs } of calls.toSorted((a, b) => a.startedAt - b.startedAt)) {
    const before = longest(chains.filter((chain) => chain.endedAt <= startedAt));
    chains.push({ ms: before.ms + delayMs, calls: before.calls + 1, endedAt });
  }
  const { ms, calls: length } = longest(chains);
  return { ms, calls: length };
}
