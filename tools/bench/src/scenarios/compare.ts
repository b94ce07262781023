import type { ContenderName } from '../contenders/index.js';
import type { Topology } from '../deployment.js';
import type { Figures, Load } from '../measure.js';
import { spread } from '../numbers.js';
import { cost } from './cost.js';

type Round = Record<'warrant' | 'langgraph' | 'bare', Figures>;
type Timed = Record<'warrant' | 'langgraph' | 'specification', Figures>;
export type Comparison = Awaited<ReturnType<typeof compare>>;

/** Few enough that none waits for the CPU. */
const TIMED_MISSIONS = 5;
/** Warrant's prompts also recall earlier reports, and sources are numbered as they arrive. */
const TOLERANCE = 0.02;
const SAME_WORK = ['source_bytes', 'claims', 'model_calls', 'prompt_tokens', 'completion_tokens'] as const;

/** Warrant and its peers in turn, on the very same missions. Each ratio is above 1 when Warrant is ahead. */
export async function compare(settings: Omit<Load, 'model'> & { topology: Topology; rounds: number }) {
  const inTurn = async <Name extends ContenderName>(names: Name[], load: Partial<Load>) => {
    const figures = {} as Record<Name, Figures>;
    for (const contender of names) {
      console.error(`  ${contender}, with the ${load.model ?? 'instant'} model`);
      figures[contender] = await cost(
        { ...settings, model: 'instant', ...load, contender },
        settings.missions,
      );
    }
    return figures;
  };
  const instant: Round[] = [];
  for (let round = 0; round < settings.rounds; round++) {
    const names = ['warrant', 'langgraph', 'bare'] as const;
    instant.push(await inTurn(round % 2 === 0 ? [...names] : names.toReversed(), {}));
  }
  const missions = Math.min(settings.missions, TIMED_MISSIONS);
  const realistic = await inTurn(['warrant', 'langgraph', 'specification'], { model: 'realistic', missions });
  return { ...ratiosOf(instant, realistic), instant, realistic };
}

/** The median over the rounds. Throws unless all did the same work. */
export function ratiosOf(instant: Round[], realistic: Timed) {
  for (const { warrant, ...peers } of instant) requireSameWork(warrant, peers, SAME_WORK);
  const { warrant, langgraph, specification } = realistic;
  requireSameWork(warrant, { langgraph }, SAME_WORK);
  // It makes a call for each rule, by design.
  requireSameWork(warrant, { specification }, ['source_bytes', 'claims']);

  const median = (ratio: (round: Round) => number) => spread(instant.map(ratio)).p50;
  return {
    cpu_ratio: median((round) => orchestrationMs(round, 'langgraph') / orchestrationMs(round, 'warrant')),
    throughput_ratio: median(
      (round) => round.warrant.missions_per_second / round.langgraph.missions_per_second,
    ),
    wall_ratio: specification.wall_ms.p50 / warrant.wall_ms.p50,
    stored_ratio: median((round) => round.langgraph.stored_bytes.total / round.warrant.stored_bytes.total),
  };
}

function orchestrationMs(round: Round, name: keyof Round): number {
  const ms = round[name].cpu_ms.total - round.bare.cpu_ms.total;
  if (ms <= 0)
    throw new Error(`The bare run cost more than ${name}: the machine is too busy, or the run too short.`);
  return ms;
}

function requireSameWork(
  warrant: Figures,
  peers: Record<string, Figures>,
  measures: readonly (typeof SAME_WORK)[number][],
): void {
  for (const [name, peer] of Object.entries(peers)) {
    const unequal = measures.find((one) => !(Math.abs(peer[one] / warrant[one] - 1) <= TOLERANCE));
    if (unequal)
      throw new Error(
        `The work was unequal: ${unequal} was ${peer[unequal]} for ${name}, and ${warrant[unequal]} for Warrant.`,
      );
  }
}
