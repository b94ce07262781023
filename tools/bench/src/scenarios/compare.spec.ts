import { ratiosOf } from './compare.js';

const figures = (cpu, perSecond, stored, wall, work = {}) => ({
  ...{ source_bytes: 1_000, claims: 16, model_calls: 12, prompt_tokens: 500, completion_tokens: 50, ...work },
  ...{ cpu_ms: { total: cpu }, missions_per_second: perSecond, stored_bytes: { total: stored } },
  wall_ms: { p50: wall },
});
const [warrant, langgraph, bare] = [
  figures(50, 20, 100, 10),
  figures(70, 10, 400, 11),
  figures(40, 25, 0, 9),
];
const realistic = { warrant, langgraph, specification: figures(90, 5, 500, 25, { model_calls: 19 }) };

describe('the ratios', () => {
  it('are above 1 when Warrant is ahead, with the bare run taken off both totals', () => {
    expect(ratiosOf([{ warrant, langgraph, bare }], realistic)).toEqual({
      cpu_ratio: 3,
      throughput_ratio: 2,
      wall_ratio: 2.5,
      stored_ratio: 4,
    });
  });

  it('are the median of the rounds', () => {
    const rounds = [1_000, 50, 60].map((cpu) => ({ warrant, langgraph: figures(cpu, 10, 400, 11), bare }));
    expect(ratiosOf(rounds, realistic).cpu_ratio).toBe(2);
  });

  it.each(['source_bytes', 'claims', 'model_calls', 'prompt_tokens'])('are refused if %s differ', (name) => {
    const busier = figures(70, 10, 400, 11, { [name]: warrant[name] * 1.05 });
    expect(() => ratiosOf([{ warrant, langgraph: busier, bare }], realistic)).toThrow(`unequal: ${name}`);
  });

  it('are refused if noise has swallowed the cost of orchestration', () => {
    const round = { warrant, langgraph, bare: figures(55, 25, 0, 9) };
    expect(() => ratiosOf([round], realistic)).toThrow('The bare run cost more than warrant');
  });
});
