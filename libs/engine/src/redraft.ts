import { draftIn, Problem, type Actor, type Hash, type JobOf } from '@warrant/contracts';
import { budgetSpent } from './budget.js';
import { causesIn } from './ending.js';
import { ask } from './milestones.js';
import { MAX_GUIDANCE } from './policy.js';
import { stepsOfKind, type SessionState, type Step } from './state.js';
import type { Turn } from './turn.js';

/** Adds another plan or another draft, which reads what the first one read. */
export function again(turn: Turn, job: JobOf<'plan' | 'write'>): void {
  const earlier = stepsOfKind(turn.state, job.kind);
  const superseded = earlier.at(-1);
  if (job.kind === 'write' && superseded?.live)
    turn.emit({ type: 'text_retracted', step_id: superseded.step_id });
  const step = { step_id: `${job.kind}_${earlier.length + 1}`, job, needs: earlier[0]?.needs ?? [] };
  turn.emit({ type: 'plan_revised', revises: job.kind === 'plan' ? 'plan' : 'report', steps: [step] });
}

/** A revision that cannot finish must not cost the checked report that it set out from: that goes up for review again. */
export function fallBack(turn: Turn, unfinished: Step[]): boolean {
  const { state } = turn;
  if (!state.reviewed) return false;
  const detail = [
    'The report could not be changed, so it is offered again as it was.',
    budgetSpent(state),
    ...causesIn(unfinished),
  ]
    .filter(Boolean)
    .join(' ');
  turn.emit({ type: 'warning', detail });
  ask(turn, { ...state.reviewed, notice: detail });
  return true;
}

/** Guidance came after the current draft was begun. An amendment does not count: it rewrites nothing. */
export function missedGuidance(state: SessionState): boolean {
  const written = stepsOfKind(state, 'write').findLast(({ job }) => job.kind === 'write' && !job.amend);
  return (written?.guided ?? Infinity) < state.guidance.length;
}

/** Steps that start from now on read it. A draft that is already up for review is taken back and written again. */
export function steer(turn: Turn, by: Actor, message: Hash): Problem | undefined {
  if (turn.state.guidance.length >= MAX_GUIDANCE) {
    return new Problem('conflict', `A session can be steered ${MAX_GUIDANCE} times at most.`);
  }
  turn.emit({ type: 'session_steered', by, message });
  const review = turn.state.approvals.find(({ subject }) => draftIn(subject));
  if (!review) return undefined;
  turn.emit({
    type: 'hitl_withdrawn',
    checkpoint_id: review.checkpoint_id,
    checkpoint_type: review.subject.checkpoint_type,
  });
  again(turn, { kind: 'write' });
  return undefined;
}
