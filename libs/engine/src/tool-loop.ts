import type { Cycle, EventBody, OutcomeOf, Refusal, StepDefinition } from '@warrant/contracts';
import { divergenceOf, raise } from './divergence.js';
import { MAX_CYCLES, THRESHOLDS } from './policy.js';
import { findStep, type SessionState, type Step } from './state.js';
import type { Turn } from './turn.js';

// The two-stage loop, for every step that calls tools. A model's turn is the action phase. The steps
// added here are the tool phase; the caller waits for them, and its next task is the next action phase.

type Request = OutcomeOf<'turn'>;

/** Names the limit that a step has come to, if it has. */
export function limitReached(
  { charter }: SessionState,
  { job, cycles, iteration }: Step,
): string | undefined {
  const [mostCycles, { iterations }] = [MAX_CYCLES[job.kind] ?? 0, THRESHOLDS[charter.autonomy]];
  if (cycles.length >= mostCycles) return `its limit of ${mostCycles} rounds of searching`;
  if (job.kind === 'check_rules') return undefined;
  // One is kept in hand for the wave that follows.
  return iteration + 1 >= iterations ? `the limit of ${iterations} iterations` : undefined;
}

export const mustAnswer = (state: SessionState, step: Step): boolean =>
  step.shortfall !== undefined || limitReached(state, step) !== undefined;

/** Gives every call of a turn an answer: a step of its own, one that exists already, or a refusal. */
export function openCycle(turn: Turn, step: Step, request: Request): void {
  let gated = gate(turn.state, step, request, false);
  const divergence = request.calls.length > 0 ? divergenceOf(turn.state, step, gated.cycle) : undefined;
  if (divergence) gated = gate(turn.state, step, request, true);

  turn.emit(
    { type: 'cycle_started', step_id: step.step_id, cycle: gated.cycle, steps: gated.steps },
    ...gated.refusals,
  );
  if (divergence) raise(turn, divergence, step.step_id);
}

function gate(
  state: SessionState,
  caller: Step,
  { output, calls, thought, on_topic }: Request,
  stopped: boolean,
) {
  const steps: StepDefinition[] = [];
  const refusals: EventBody[] = [];
  const signatureOf = (step?: StepDefinition) => (step?.job.kind === 'tool' ? step.job.signature : undefined);
  const made = new Set(
    caller.cycles.flatMap((cycle) =>
      cycle.calls.map((call) => 'step_id' in call && signatureOf(findStep(state, call.step_id))),
    ),
  );
  const { calls_a_phase } = state.charter;
  let accepted = 0;

  const answers = calls.map(({ tool, job }, index): Cycle['calls'][number] => {
    const call_id = `${caller.step_id}_call_${caller.cycles.length + 1}_${index + 1}`;
    const refuse = (reason: Refusal) => {
      refusals.push({ type: 'tool_call_refused', call_id, tool, reason });
      return { refused: reason };
    };
    if (!job) return refuse('invalid');
    if (made.has(job.signature)) return refuse('duplicate');
    if (stopped) return refuse('must_answer');
    if (accepted++ >= calls_a_phase) return refuse(calls_a_phase === 1 ? 'one_at_a_time' : 'too_many');
    made.add(job.signature);

    // What another step has asked already is not asked again: both read the one result.
    const shared = state.steps.find((step) => signatureOf(step) === job.signature);
    if (!shared) steps.push({ step_id: call_id, job, needs: [], caller: caller.step_id });
    return { step_id: shared?.step_id ?? call_id };
  });
  return { cycle: { turn: output, calls: answers, thought, on_topic }, steps, refusals };
}
