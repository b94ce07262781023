import fc from 'fast-check';
import { criteriaIn, hasUnreadWeights } from '../goal-lists.js';
import { crossings, dominates, shares, totalOf } from './decide/arithmetic.js';
import { schedule } from './solve/schedule.js';

const check = (property) => fc.assert(property, { seed: 6, numRuns: 300 });

const three = (value) => fc.array(value, { minLength: 3, maxLength: 3 });
const weights = three(fc.integer({ min: 1, max: 100 }));
const row = three(fc.option(fc.integer({ min: 1, max: 5 }), { nil: undefined }));

it('finds exactly the weights at which two options change places', () => {
  check(
    fc.property(row, row, weights, (one, other, given) => {
      const [, ...rest] = given;
      const leadAt = (share) => {
        const moved = [share, ...shares(rest).map((part) => part * (1 - share))];
        return Math.sign(totalOf(one, moved) - totalOf(other, moved));
      };
      const now = leadAt(shares(given)[0]);
      fc.pre(now !== 0);
      const found = crossings([one, other], given, 0);
      expect(found.length).toBe(Number([0, 1].some((end) => leadAt(end) === -now)));
      for (const { at } of found) expect(leadAt(at - 1e-5)).toBe(-leadAt(at + 1e-5));
    }),
  );
});

it('calls an option dominated only if no weights and no missing score could put it ahead', () => {
  check(
    fc.property(row, row, weights, (one, other, given) => {
      const wins = totalOf(one, given, 1) > totalOf(other, given, 5);
      expect(dominates(one, other) && !wins).toBe(false);
      expect(dominates(one, other) && dominates(other, one)).toBe(false);
    }),
  );
});

it('schedules any tasks so that slack is exactly what each can slip, even round a circle', () => {
  const task = fc.record({
    weeks: fc.integer({ min: 0, max: 9 }),
    after: fc.array(fc.integer({ min: -1, max: 8 }), { maxLength: 3 }),
  });
  check(
    fc.property(fc.array(task, { minLength: 1, maxLength: 8 }), (given) => {
      const { tasks, weeks, criticalPath } = schedule(given);
      expect(criticalPath.reduce((sum, index) => sum + tasks[index].weeks, 0)).toBe(weeks);
      tasks.forEach(({ start, after, slack }, index) => {
        expect(start).toBe(Math.max(0, ...after.map((before) => tasks[before].start + tasks[before].weeks)));
        const slipping = (by) =>
          schedule(tasks.map((one, place) => (place === index ? { ...one, weeks: one.weeks + by } : one)));
        expect([slipping(slack).weeks, slipping(slack + 1).weeks]).toEqual([weeks, weeks + 1]);
      });
    }),
  );
});

describe('criteria in a goal', () => {
  it.each([
    [
      'Rank the statins by efficacy (50%), safety (30%) and cost (20%).',
      { efficacy: 50, safety: 30, cost: 20 },
    ],
    ['Criteria: Benefit 3, ease of use 1', { benefit: 3, 'ease of use': 1 }],
    [
      'Compare A and B on efficacy, bleeding and dosing in older adults',
      { efficacy: 1, bleeding: 1, dosing: 1 },
    ],
    ['Rank them by cost and safety, and say which wins.', { cost: 1, safety: 1 }],
    [
      'Rank by safety (20%), cost (20%) and HbA1c reduction (60%)',
      { safety: 20, cost: 20, 'HbA1c reduction': 60 },
    ],
    [
      'Rank by 30-day mortality (50%), cost (10%), time on treatment (40%)',
      { '30-day mortality': 50, cost: 10, 'time on treatment': 40 },
    ],
    ['Which is best for patients on warfarin and aspirin?', undefined],
    ['Which is best for patients at risk of bleeding and stroke?', undefined],
    ['Choose between heparin and aspirin on safety.', undefined],
  ])('%s', (goal, criteria) => expect(criteriaIn(goal)).toEqual(criteria));

  it.each([
    ['Rank by cost (20%), safety (20%) and how well each does in the very old (60%)', true],
    ['Rank by cost (40%) and safety (60%)', false],
    ['Diarrhoea hit 53% against 12%. Rank the alternatives.', false],
  ])('knows whether weights were left unread in: %s', (goal, unread) =>
    expect(hasUnreadWeights(goal)).toBe(unread),
  );

  it('reads back any weighted list that is written into any goal', () => {
    const names = fc.uniqueArray(fc.constantFrom('efficacy', 'safety', 'cost', 'unmet need', 'speed'), {
      minLength: 2,
    });
    check(
      fc.property(
        names,
        fc.constantFrom(' (#%)', ' #%', ': #', ' = #'),
        fc.string(),
        (listed, spelling, noise) => {
          const items = listed.map((name, index) => name + spelling.replace('#', String(index + 1)));
          const goal = `Rank them by ${items.slice(0, -1).join(', ')} and ${items.at(-1)}. ${noise}`;
          expect(criteriaIn(goal)).toEqual(
            Object.fromEntries(listed.map((name, index) => [name, index + 1])),
          );
        },
      ),
    );
  });
});
