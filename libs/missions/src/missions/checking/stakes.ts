import { z } from 'zod';
import type { Given } from '../../given.js';
import { shareOf, unruled } from '../../lanes.js';
import { Score, selfRating, specialised, type Worker } from '../../worker.js';
import { itemsOf, type Line } from './lines.js';

const LINES_A_LANE = 75;

/** Rates what hangs on each line, beside the worker that rules on it. It reads no source. */
export function stakesRater(base: Worker, task: string, scale: string, linesIn: (given: Given) => Line[]) {
  const lanes = (given: Given) => Math.ceil(linesIn(given).length / LINES_A_LANE);
  return specialised(base, {
    task,
    tier: 'fast',
    description: 'Rates what is at stake in each line. Code ranks the fixes by it.',
    tools: [],
    mayFindNothing: true,
    instructions: `You need no evidence for this task, and write no claims. Return one verdict for every numbered item above, with its id (such as "C1"). "stakes" is ${scale} Use 2 and 4 for what lies between. A line that asserts or demands nothing is 1. Your confidence is "high" unless the items are unclear.`,
    reply: z.object({ verdicts: z.array(z.object({ id: z.string(), stakes: Score })), ...selfRating }),
    lanes,
    assign: (findings, lane) => ({
      items: itemsOf(shareOf(linesIn(findings), lane, lanes(findings))),
      sources: [],
    }),
    check: unruled,
  });
}

const UNRATED = 3;

/** Those that need mending, by their gravity times what is at stake. */
export function mostUrgentFirst<Item extends { stakes?: number }>(
  items: Item[],
  gravityOf: (item: Item) => number | undefined,
): Item[] {
  const urgencyOf = (item: Item) => (gravityOf(item) ?? 0) * (item.stakes ?? UNRATED);
  return items.filter((item) => urgencyOf(item) > 0).sort((one, other) => urgencyOf(other) - urgencyOf(one));
}
