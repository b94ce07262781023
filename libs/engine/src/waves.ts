import type { Outcome, OutcomeOf } from '@warrant/contracts';
import { budgetSpent, isStarved } from './budget.js';
import { confidenceOf } from './confidence.js';
import { collapseOf, raise } from './divergence.js';
import { causesIn, giveUp } from './ending.js';
import { ask } from './milestones.js';
import { MAX_REOPENINGS, THRESHOLDS } from './policy.js';
import { findStep, isChat, isSettled, stepsOfKind, type Step } from './state.js';
import type { Turn } from './turn.js';

/** Judges a wave of searches once its last call is in. What a worker asked for is that worker's to weigh. */
export function assessSearches(turn: Turn, { wave, caller }: Step): void {
  const { state } = turn;
  if (caller && findStep(state, caller)?.job.kind !== 'review') return;
  const searches = stepsOfKind(state, 'tool').filter((step) => step.caller === caller);

  const failed = searches.filter(({ outcome }) => outcome?.kind === 'failed');
  // With a failed search and no source, "nothing was found" would be a guess.
  if (searches.every(isSettled) && failed.length > 0 && state.sources.length === 0)
    return giveUp(turn, failed);

  const peers = searches.filter((step) => step.wave === wave);
  // A follow-up that fails loses nothing that the plan promised, so only a collapse is worth a question.
  if (wave !== undefined && peers.every(isSettled)) checkpoint(turn, wave, peers, caller === undefined);
}

/** The coordinator's verdict on its workers: each objection is a retry, or in the end a named failure. */
export function assessWorkers(turn: Turn, verify: Step, objections: OutcomeOf<'verify'>['objections']): void {
  const workers = () =>
    turn.state.steps.filter(({ step_id, job }) => job.kind === 'worker' && verify.needs.includes(step_id));
  const spent = budgetSpent(turn.state);
  const isDown = ({ outcome }: Step) => outcome?.kind === 'failed' && !outcome.retryable;
  if (!spent && workers().length > 0 && workers().every(isDown)) return giveUp(turn, workers());

  const faulted = workers().flatMap((step) => {
    const objection = objections.find(({ step_id }) => step_id === step.step_id);
    return objection ? { ...objection, retrying: !spent && step.reopened < MAX_REOPENINGS } : [];
  });
  // While any goes again the verdict is not final, and the next check will see the others once more.
  const retries = faulted.filter(({ retrying }) => retrying);
  for (const objection of retries.length > 0 ? retries : faulted) {
    const detail = objection.retrying
      ? objection.detail
      : `The worker ${objection.step_id} failed verification. ${objection.detail}`;
    turn.emit({ type: 'verification_failed', ...objection, detail });
  }
  const wave = workers().find((step) => step.wave !== undefined)?.wave;
  if (retries.length === 0 && wave !== undefined) checkpoint(turn, wave, workers(), true);
}

function checkpoint(turn: Turn, wave: number, steps: Step[], askIfLow: boolean): void {
  const confidence = confidenceOf(steps.flatMap(judgedOutcome));
  const found = steps.some(({ source_ids }) => source_ids);
  turn.emit(
    { type: 'checkpoint_saved', wave, confidence },
    { type: 'memory_updated', memory: found ? ['working', 'semantic', 'episodic'] : ['working', 'episodic'] },
  );

  const { state } = turn;
  if (isChat(state) || steps.some(isStarved) || budgetSpent(state)) return;
  const [collapse, threshold] = [collapseOf(state), THRESHOLDS[state.charter.autonomy].confidence];
  if (collapse) return raise(turn, collapse, steps[0]?.caller, causesIn(steps));
  if (askIfLow && confidence < threshold) {
    const concern = `The last steps went poorly: process confidence is ${confidence}, below ${threshold}.`;
    ask(turn, { checkpoint_type: 'critical_decision', concern, causes: causesIn(steps) });
  }
}

/** A worker that failed verification has failed, whatever it said of itself. */
const judgedOutcome = ({ outcome, shortfall }: Step): Outcome[] =>
  shortfall?.reason === 'step_failed'
    ? [{ kind: 'failed', detail: shortfall.detail, retryable: false }]
    : outcome
      ? [outcome]
      : [];
