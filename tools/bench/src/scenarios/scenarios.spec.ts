import { crowd } from './crowd.js';
import { latency } from './latency.js';
import { waiting } from './waiting.js';

(process.platform === 'linux' ? describe : describe.skip)('the scenario', () => {
  it('latency takes a sample of every wait in every round', async () => {
    const waits = await latency({ topology: 'servers', missions: 1 });
    const samplesOf = (pattern) =>
      waits.filter(({ name }) => pattern.test(name)).map(({ samples }) => samples);

    expect(samplesOf(/^Decision/)).toEqual([3, 3]);
    expect(samplesOf(/^POST/)).toEqual([3, 3]);
    expect(samplesOf(/^First text/)).toEqual([1, 1]);
    expect(samplesOf(/^Reasoning/)).toEqual([1, 1]);
    expect(samplesOf(/^Chat claim/)).toEqual([1, 1, 1, 1]);
    expect(waits.filter(({ p50 }) => !(p50 > 0))).toEqual([]);
  });

  it('crowd has all its missions under way at once, and times what each viewer hears', async () => {
    const figures = await crowd({ topology: 'servers', missions: 3, arrivals: 'together', model: 'instant' });

    expect(figures).toMatchObject({ completed: 3, most_at_once: 3 });
    expect(figures.commit_to_client_ms.p95).toBeGreaterThan(0);
    expect(figures.decision_to_event_ms.p50).toBeGreaterThan(0);
  });

  it('waiting meters every process, before a restart and after it', async () => {
    const { warm, restarted } = await waiting({
      topology: 'servers',
      missions: 3,
      concurrency: 2,
      idleMs: 20,
    });

    for (const { cpu_ms, resident_mb } of [warm.none, warm.waiting, restarted.none, restarted.waiting]) {
      expect(Object.keys(cpu_ms)).toEqual(['warrant', 'postgres', 'nats', 'redis']);
      expect(resident_mb).toBeGreaterThan(20);
    }
  });
});
