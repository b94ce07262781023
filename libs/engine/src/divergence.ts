import type { Cycle, DivergenceKind } from '@warrant/contracts';
import { ask } from './milestones.js';
import { MAX_REFUSED_DUPLICATES } from './policy.js';
import { findStep, isChat, type SessionState, type Step } from './state.js';
import type { Turn } from './turn.js';

/** How many in a row make a pattern. Two searches in a row are not one. */
const RUN = 3;
const COLLAPSED = 0.3;

export interface Divergence {
  kind: DivergenceKind;
  detail: string;
}

/** Looks at a step's cycles, with the one that it now asks for. Different searches that find new things never diverge. */
export function divergenceOf(state: SessionState, step: Step, next: Cycle): Divergence | undefined {
  const { step_id, cycles } = step;
  const all = [...cycles, next];
  const lastRun = <Item>(items: Item[], holds: (item: Item) => boolean) =>
    items.length >= RUN && items.slice(-RUN).every(holds);

  const duplicates = all
    .flatMap(({ calls }) => calls)
    .filter((call) => 'refused' in call && call.refused === 'duplicate');
  if (duplicates.length >= MAX_REFUSED_DUPLICATES) {
    return { kind: 'loop', detail: `The step ${step_id} kept repeating a call that it had already made.` };
  }
  const earlier = cycles.slice(0, -1).map(({ thought }) => thought);
  if (next.thought && next.thought !== cycles.at(-1)?.thought && earlier.includes(next.thought)) {
    return {
      kind: 'circular_reasoning',
      detail: `The step ${step_id} came back to reasoning that it had already left.`,
    };
  }
  if (lastRun(all, ({ on_topic }) => !on_topic)) {
    return {
      kind: 'goal_drift',
      detail: `The last ${RUN} searches of the step ${step_id} had nothing to do with the goal.`,
    };
  }
  if (lastRun(cycles, (cycle) => !addedEvidence(state, cycle))) {
    return {
      kind: 'loop',
      detail: `The step ${step_id} searched ${RUN} times running without finding anything new.`,
    };
  }
  return undefined;
}

const addedEvidence = (state: SessionState, { calls, sources_before }: Step['cycles'][number]): boolean =>
  calls.some(
    (call) =>
      'step_id' in call &&
      findStep(state, call.step_id)?.source_ids?.some((id) => Number(id.slice(1)) > sources_before),
  );

export function collapseOf({ confidences }: SessionState): Divergence | undefined {
  const recent = confidences.slice(-RUN);
  const falling =
    recent.length === RUN && recent.every((value, index) => value < (recent[index - 1] ?? Infinity));
  if (!falling || (recent.at(-1) ?? 1) >= COLLAPSED) return undefined;
  return {
    kind: 'confidence_collapse',
    detail: `Process confidence fell wave after wave: ${recent.join(', ')}.`,
  };
}

/** Stops the step from calling more, and puts each kind of divergence to a person once. A chat just answers. */
export function raise(
  turn: Turn,
  { kind, detail }: Divergence,
  step_id?: string,
  causes: string[] = [],
): void {
  const known = turn.state.divergences.includes(kind);
  turn.emit({ type: 'divergence_detected', kind, step_id, detail });
  if (!known && !isChat(turn.state))
    ask(turn, { checkpoint_type: 'critical_decision', concern: detail, causes });
}
