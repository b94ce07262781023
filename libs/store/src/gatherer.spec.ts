import { Problem } from '@warrant/contracts';
import { Gatherer } from './gatherer.js';

function doubling(fault?) {
  const calls = [];
  const gatherer = new Gatherer(async (tenant_id, items) => {
    calls.push([tenant_id, ...items]);
    if (items.includes(13)) throw fault;
    return items.map((item) => item * 2);
  });
  const addAll = (...items) => Promise.allSettled(items.map((item) => gatherer.add('a', item)));
  return { calls, gatherer, addAll };
}

describe('a gatherer', () => {
  it("does one tenant's items together, never with another's, and gives each its own result", async () => {
    const { calls, gatherer } = doubling();
    const results = await Promise.all([gatherer.add('a', 1), gatherer.add('b', 2), gatherer.add('a', 3)]);

    expect(results).toEqual([2, 4, 6]);
    expect(calls).toEqual([
      ['a', 1, 3],
      ['b', 2],
    ]);
  });

  it('fails only the item that is at fault', async () => {
    const fault = new Error('Unlucky');
    const settled = await doubling(fault).addAll(1, 13, 2);
    expect(settled.map(({ value, reason }) => value ?? reason)).toEqual([2, fault, 4]);
  });

  it('repeats nothing after an outage, and goes on afterwards', async () => {
    const { calls, addAll } = doubling(new Problem('unavailable', 'Away.'));

    expect((await addAll(1, 13)).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
    expect(await addAll(5)).toEqual([{ status: 'fulfilled', value: 10 }]);
    expect(calls).toHaveLength(2);
  });
});
