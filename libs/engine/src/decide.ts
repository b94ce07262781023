import {
  Problem,
  type Actor,
  type Charter,
  type Decision,
  type Hash,
  type SessionEvent,
  type StepResult,
} from '@warrant/contracts';
import { applyDecision, keepDeadlines, resume } from './approvals.js';
import { dispatch } from './dispatch.js';
import { end } from './ending.js';
import { evolve } from './evolve.js';
import { inherit } from './fork.js';
import { startPlanning } from './milestones.js';
import { spawnLeader } from './narration.js';
import { steer } from './redraft.js';
import { settle } from './settle.js';
import { findStep, type SessionState } from './state.js';
import { Turn } from './turn.js';

export type Input =
  | { type: 'start'; session_id: string; charter: Charter; parent?: SessionState }
  | { type: 'steer'; by: Actor; message: Hash }
  | { type: 'result'; result: StepResult }
  | { type: 'decision'; decision: Decision }
  | { type: 'cancel'; by: Actor }
  | { type: 'resume'; by: Actor }
  | { type: 'admit' }
  | { type: 'tick' };

/** What the engine cannot know by itself. */
export interface Circumstances {
  at: string;
  /** The tenant may have one more session at work. */
  hasSlot: boolean;
  /** The tenant wants every report signed by a second person, so none may leave unseen. */
  alwaysReview?: boolean;
}

/** A refused input can still yield events: a late decision is refused, and its deadline recorded. */
export interface Ruling {
  state: SessionState | undefined;
  events: SessionEvent[];
  refusal?: Problem;
}

/** Pure: the same state, input and circumstances always give the same events. */
export function decide(
  state: SessionState | undefined,
  input: Input,
  { at, hasSlot, alwaysReview }: Circumstances,
): Ruling {
  if (input.type === 'start')
    return state ? repeatStart(state, input.charter) : start(input, { at, hasSlot });
  if (!state) return { state, events: [], refusal: new Problem('not_found', 'There is no such session.') };
  if (state.ending) {
    const refusal = new Problem('conflict', `The session has already ended as ${state.ending.status}.`);
    return { state, events: [], refusal };
  }

  const turn = new Turn(state, at, alwaysReview);
  keepDeadlines(turn);
  const refusal = take(turn, input, hasSlot);
  dispatch(turn, hasSlot);
  return { state: turn.state, events: turn.events, refusal };
}

function take(turn: Turn, input: Exclude<Input, { type: 'start' }>, hasSlot: boolean): Problem | undefined {
  switch (input.type) {
    case 'decision':
      return applyDecision(turn, input.decision);
    case 'resume':
      return resume(turn, input.by);
    case 'steer':
      return steer(turn, input.by, input.message);
    case 'result': {
      // Delivery is at least once: a result counts only for the attempt that is running.
      const { step_id, attempt } = input.result;
      const step = findStep(turn.state, step_id);
      if (step?.status === 'running' && step.attempt === attempt) settle(turn, step, input.result);
      break;
    }
    case 'cancel':
      end(turn, 'cancelled', `Cancelled by ${input.by.name}.`, input.by);
      break;
    case 'admit':
      if (turn.state.queued && hasSlot) turn.emit({ type: 'session_admitted' });
      break;
    case 'tick':
      break;
  }
  return undefined;
}

function start(
  { session_id, charter, parent }: Extract<Input, { type: 'start' }>,
  { at, hasSlot }: Circumstances,
): Ruling {
  const started: SessionEvent = { type: 'session_started', ...charter, session_id, seq: 1, at };
  const turn = new Turn(evolve(undefined, started), at);
  const { mission, agent_id } = charter;
  const plan = parent && inherit(turn, parent);
  turn.emit(spawnLeader(turn.state, 'director'));
  if (mission && agent_id) startPlanning(turn, mission, agent_id, plan);
  else
    turn.emit({ type: 'routing_started', steps: [{ step_id: 'route', job: { kind: 'route' }, needs: [] }] });
  dispatch(turn, hasSlot);
  return { state: turn.state, events: [started, ...turn.events] };
}

function repeatStart(state: SessionState, charter: Charter): Ruling {
  const asked = ({ brief, mission, agent_id, autonomy, budget }: Charter) =>
    JSON.stringify([brief, mission, agent_id, autonomy, budget]);
  if (asked(charter) === asked(state.charter)) return { state, events: [] };
  const refusal = new Problem('invalid_input', 'This Idempotency-Key was already used for another request.');
  return { state, events: [], refusal };
}
