import { NO_USAGE, type EventOf, type SessionEvent } from '@warrant/contracts';
import { changeSteps, stepChangeFrom, withSteps } from './evolve-steps.js';
import type { OpenApproval, SessionState } from './state.js';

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
    guidance: [],
    steps: [],
    waves: 0,
    confidences: [],
    divergences: [],
    approvals: [],
    sources: [],
    withheld: [],
    usage: NO_USAGE,
    worked_ms: 0,
  };
}

function changeFrom(event: SessionEvent, state: SessionState): Partial<SessionState> | undefined {
  const { plan } = state;
  switch (event.type) {
    case 'session_forked':
      return {
        sources: event.sources,
        guidance: event.guidance,
        steps: withSteps([], event.steps).map((step) => ({ ...step, status: 'settled' })),
      };
    case 'inheritance_dropped':
      return {
        steps: state.steps.filter(({ step_id }) => !event.step_ids.includes(step_id)),
        sources: state.sources.filter(({ source_id }) => !event.source_ids.includes(source_id)),
      };
    case 'session_steered':
      return { guidance: [...state.guidance, event.message] };
    case 'session_queued':
      return { queued: true };
    case 'session_admitted':
      return { queued: false };
    case 'session_resumed':
      return { approvals: state.approvals.filter(({ expired }) => !expired) };
    case 'session_complete':
      return { ending: { status: event.status, reason: event.reason }, approvals: [], queued: false };

    case 'planning_started':
      return {
        steps: withSteps(state.steps, event.steps),
        route: { mission: event.mission, agent_id: event.agent_id },
      };
    case 'plan_revised':
      return { steps: withSteps(state.steps, event.steps), withheld: [], validation: undefined };
    case 'plan_generated': {
      const { plan: output, mode, alternatives, recommended } = event;
      return { plan: { output, mode, alternatives, recommended } };
    }
    case 'plan_edited':
      return { plan: plan && { ...plan, output: event.plan, alternatives: [event.outline], edited: true } };
    case 'planning_complete': {
      const chosen = plan?.alternatives.find(({ plan_id }) => plan_id === event.plan_id);
      return {
        plan: plan && { ...plan, plan_id: event.plan_id, alternatives: [] },
        steps: withSteps(state.steps, chosen?.steps ?? []),
      };
    }

    case 'hitl_request': {
      const { checkpoint_id, subject, expires_at, at } = event;
      const remind_at = new Date((Date.parse(at) + Date.parse(expires_at)) / 2).toISOString();
      return {
        approvals: [...state.approvals, { checkpoint_id, subject, expires_at, remind_at }],
        reviewed: subject.checkpoint_type === 'final_review' ? subject : state.reviewed,
      };
    }
    case 'hitl_waiting':
      return changeApproval(state, event.checkpoint_id, { remind_at: undefined });
    case 'hitl_timeout':
      return changeApproval(state, event.checkpoint_id, { remind_at: undefined, expired: true });
    case 'hitl_approved':
    case 'hitl_rejected':
    case 'hitl_edited':
    case 'hitl_withdrawn':
      return closeApproval(state, event);

    case 'checkpoint_saved':
      return { confidences: [...state.confidences, event.confidence] };
    case 'claim_withheld':
      return { withheld: [...state.withheld, { claim_id: event.claim_id, reason: event.reason }] };
    case 'validation_result':
      return {
        validation: { passed: event.passed, violations: event.violations, not_checked: event.not_checked },
      };
    case 'report_released':
      return { report: event.report };

    default:
      return stepChangeFrom(event, state);
  }
}

const changeApproval = (state: SessionState, id: string, change: Partial<OpenApproval>) => ({
  approvals: state.approvals.map((open) => (open.checkpoint_id === id ? { ...open, ...change } : open)),
});

function closeApproval(
  state: SessionState,
  event: EventOf<'hitl_approved' | 'hitl_rejected' | 'hitl_edited' | 'hitl_withdrawn'>,
) {
  const closed = state.approvals.find(({ checkpoint_id }) => checkpoint_id === event.checkpoint_id);
  const approvals = state.approvals.filter((open) => open !== closed);
  if (!closed || event.type !== 'hitl_approved') return { approvals };

  const { subject } = closed;
  if ('steps' in subject) {
    const cleared = subject.steps.map(({ step_id }) => step_id);
    return { approvals, steps: changeSteps(state.steps, cleared, () => ({ cleared: true })) };
  }
  if (subject.checkpoint_type !== 'final_review') return { approvals };
  return { approvals, signature: { by: event.by, at: event.at, unattended: event.unattended } };
}
