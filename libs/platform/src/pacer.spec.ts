import { setImmediate as nextTurn } from 'node:timers/promises';
import { Volatile } from '@warrant/store';
import { Pacer } from './pacer.js';

it("leaves a source's next turns free, however many wait in the back lane", async () => {
  const [volatile, crowd] = [new Volatile(), Array.from({ length: 100 }, () => new AbortController())];
  const attempt = { lane: 'back', queued: (wait) => wait };
  const pacer = new Pacer(volatile, { attemptWith: () => attempt });
  const waits = crowd.map(({ signal }) => pacer.awaitTurn('pubmed', 60_000, signal));
  await waits[0];
  await nextTurn();

  expect(Math.round((await volatile.bookTurn('pubmed', 60_000)) / 60_000)).toBe(2);
  for (const controller of crowd) controller.abort();
  await Promise.allSettled(waits);
});
