import { startBare } from './contenders/peer.js';
import { startWarrant } from './contenders/warrant.js';
import { measure } from './measure.js';
import { Workload } from './workload/workload.js';

const load = { missions: 2, concurrency: 2, model: 'instant' };

(process.platform === 'linux' ? describe : describe.skip)('a measurement of Warrant', () => {
  let workload, contender;
  beforeAll(async () => {
    workload = await Workload.start();
    contender = await startWarrant('servers', workload.env);
  });
  afterAll(async () => {
    await contender?.stop();
    await workload.close();
  });

  it('reads about 120 KB a mission, and counts every process', async () => {
    const figures = await measure(contender, workload, load);

    expect(Math.abs(figures.source_bytes - 120_000)).toBeLessThan(10_000);
    expect(Object.keys(figures.cpu_ms)).toEqual(['total', 'warrant', 'postgres', 'nats', 'redis']);
    expect(figures.cpu_ms.postgres).toBeGreaterThan(0);
    expect(figures.writing_transactions).toBeGreaterThan(3);
    expect(figures.stored_bytes.blobs).toBeGreaterThan(20_000);
  });

  it('finds that a peer makes the same calls and releases as many claims', async () => {
    const bare = await startBare(workload.env);
    const theirs = await measure(bare, workload, load).finally(bare.stop);
    const ours = await measure(contender, workload, load);

    expect([theirs.model_calls, theirs.claims]).toEqual([ours.model_calls, ours.claims]);
    expect(theirs.prompt_tokens / ours.prompt_tokens).toBeCloseTo(1, 1);
  });

  it('fails when a report has no claims', async () => {
    const run = async (goal) => ({
      ...(await contender.run(goal)),
      report: async () => ({ status: 'complete', claims: [] }),
    });
    await expect(measure({ ...contender, run }, workload, load)).rejects.toThrow('with 0 claims');
  });

  it('fails when missions skip their searches', async () => {
    const run = async () => ({ events: 1 });
    await expect(measure({ ...contender, run }, workload, load)).rejects.toThrow('made 0 searches');
  });
});
