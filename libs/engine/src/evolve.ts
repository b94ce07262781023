import { NO_USAGE, type EventOf, type SessionEvent, type StepDefinition } from '@warrant/contracts';
import type { OpenApproval, SessionState, Step } from './state.js';

/** Folds stored events into a state. With no state, the first event must be `session_started`. */
export function replay(events: SessionEvent[], from?: SessionState): SessionState | undefined {
  return events.reduce<SessionState | undefined>((state, event) => evolve(state, event), from);
}

export function evolve(state: SessionState | undefined, event: SessionEvent): SessionState {
  if (event.type === 'session_started') return begin(event);
  if (!state) throw new Error(`The log of session ${event.session_id} does not open with session_started`);
  return { ...state, ...changeFrom(event, state), seq: event.seq };
}

function begin({ type, session_id, seq, at, ...charter }: EventOf<'session_started'>): SessionState {
  return {
    session_id,
    seq,
    charter,
    queued: false,
    steps: [],
    waves: 0,
    approvals: [],
    sources: [],
    withheld: [],
    usage: NO_USAGE,
    worked_ms: 0,
  };
}

function changeFrom(event: SessionEvent, state: SessionState): Partial<SessionState> {
  switch (event.type) {
    case 'session_queued':
      return { queued: true };
    case 'session_admitted':
      return { queued: false };
    case 'session_resumed':
      return { approvals: state.approvals.filter(({ expired }) => !expired) };
    case 'session_complete':
      return { ending: { status: event.status, reason: event.reason }, approvals: [], queued: false };

    case 'planning_started':
    case 'validation_started':
      return { steps: withSteps(state, event.steps) };
    case 'plan_revised':
      return { steps: withSteps(state, event.steps), withheld: [], validation: undefined };
    case 'plan_generated': {
      const { plan: output, mode, alternatives, recommended } = event;
      return { plan: { output, mode, alternatives, recommended } };
    }
    case 'planning_complete': {
      const chosen = state.plan?.alternatives.find(({ plan_id }) => plan_id === event.plan_id);
      return {
        plan: state.plan && { ...state.plan, plan_id: event.plan_id },
        steps: withSteps(state, chosen?.steps ?? []),
      };
    }

    case 'hitl_request': {
      const { checkpoint_id, subject, expires_at, at } = event;
      const remind_at = new Date((Date.parse(at) + Date.parse(expires_at)) / 2).toISOString();
      return { approvals: [...state.approvals, { checkpoint_id, subject, expires_at, remind_at }] };
    }
    case 'hitl_waiting':
      return changeApproval(state, event.checkpoint_id, { remind_at: undefined });
    case 'hitl_timeout':
      return changeApproval(state, event.checkpoint_id, { remind_at: undefined, expired: true });
    case 'hitl_approved':
    case 'hitl_rejected':
      return closeApproval(state, event);

    case 'step_started': {
      const { step_id, attempt, wave } = event;
      const started = { status: 'running', attempt, wave, started_after_ms: state.worked_ms } as const;
      return { steps: changeSteps(state, [step_id], started), waves: Math.max(state.waves, wave) };
    }
    case 'execution_progress':
      return finishAttempt(state, event);
    case 'sources_found': {
      const sources = new Map(
        [...state.sources, ...event.sources].map((source) => [source.source_id, source]),
      );
      return { sources: [...sources.values()] };
    }

    case 'claim_withheld':
      return { withheld: [...state.withheld, { claim_id: event.claim_id, reason: event.reason }] };
    case 'validation_result':
      return {
        validation: { passed: event.passed, violations: event.violations, not_checked: event.not_checked },
      };
    case 'report_released':
      return { report: event.report };

    default:
      // The rest tell viewers what the events above mean, and change nothing.
      return {};
  }
}

const withSteps = (state: SessionState, added: StepDefinition[]): Step[] => [
  ...state.steps,
  ...added.map((step): Step => ({ ...step, status: 'waiting', attempt: 0 })),
];

const changeSteps = (state: SessionState, ids: string[], change: Partial<Step>): Step[] =>
  state.steps.map((step) => (ids.includes(step.step_id) ? { ...step, ...change } : step));

const changeApproval = (state: SessionState, id: string, change: Partial<OpenApproval>) => ({
  approvals: state.approvals.map((open) => (open.checkpoint_id === id ? { ...open, ...change } : open)),
});

function closeApproval(state: SessionState, event: EventOf<'hitl_approved' | 'hitl_rejected'>) {
  const closed = state.approvals.find(({ checkpoint_id }) => checkpoint_id === event.checkpoint_id);
  const approvals = state.approvals.filter((open) => open !== closed);
  if (!closed || event.type === 'hitl_rejected') return { approvals };

  const { subject } = closed;
  if ('step_ids' in subject)
    return { approvals, steps: changeSteps(state, subject.step_ids, { cleared: true }) };
  if (subject.checkpoint_type !== 'final_review') return { approvals };
  return { approvals, signature: { by: event.by, at: event.at, unattended: event.unattended } };
}

function finishAttempt(state: SessionState, event: EventOf<'execution_progress'>): Partial<SessionState> {
  const { step_id, outcome, retrying, ms, usage = NO_USAGE, at } = event;
  const startedAfter = state.steps.find((step) => step.step_id === step_id)?.started_after_ms ?? 0;
  const change: Partial<Step> =
    retrying && outcome.kind === 'failed'
      ? { status: 'waiting', last_failure: outcome.detail }
      : { status: 'settled', outcome, settled_at: at };
  return {
    steps: changeSteps(state, [step_id], change),
    worked_ms: Math.max(state.worked_ms, startedAfter + ms),
    usage: {
      model_calls: state.usage.model_calls + usage.model_calls,
      prompt_tokens: state.usage.prompt_tokens + usage.prompt_tokens,
      completion_tokens: state.usage.completion_tokens + usage.completion_tokens,
    },
  };
}
