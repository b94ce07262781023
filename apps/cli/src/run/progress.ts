import type { SessionEvent } from '@warrant/contracts';

/** What belongs in a log too: who approved, and what failed or was left out. */
export function noticeLine(event: SessionEvent): string | undefined {
  switch (event.type) {
    case 'session_started':
      return `Session ${event.session_id}`;
    case 'plan_generated':
      return event.mode === 'extractive'
        ? 'No model is set: the report will quote its sources (extractive mode).'
        : undefined;
    case 'tool_call_error':
      return `  ${event.tool} failed: ${event.detail}`;
    case 'tool_call_refused':
      return `  ${event.tool} was not run: ${event.reason === 'screened' ? 'its query may not leave the organisation' : event.reason.replaceAll('_', ' ')}.`;
    case 'claim_withheld':
      return `  withheld ${event.claim_id}: ${event.reason.replaceAll('_', ' ')}`;
    case 'hitl_approved':
      return `Approved the ${event.checkpoint_type.replace(/_approval$/, '').replace('_', ' ')}${event.unattended ? ', unattended (--yes)' : ''}.`;
    case 'session_paused':
      return `Paused: ${event.reason}`;
    case 'warning':
      return `Warning: ${event.detail}`;
    default:
      return undefined;
  }
}

/** What only a person who waits would care about. */
export function progressLine(event: SessionEvent): string | undefined {
  switch (event.type) {
    case 'session_queued':
      return 'Queued behind other sessions…';
    case 'planning_started':
      return `Planning a ${event.mission} with the ${event.agent_id} specialist…`;
    case 'plan_revised':
      return `Revising the ${event.revises}…`;
    case 'tool_call_complete': {
      const { tool, status, kept, total_count } = event;
      return `  ${tool}: ${status === 'ok' ? `${kept} of ${total_count ?? kept}` : status.replace('_', ' ')}`;
    }
    case 'text_retracted':
      return 'The text above did not pass its checks, and is withdrawn.';
    case 'verification_failed':
      return event.retrying ? `  ${event.step_id} is sent back: ${event.detail}` : event.detail;
    case 'subagent_spawned':
      return event.level === 3 ? 'Searching…' : undefined;
    case 'subagent_complete':
      return event.level === 4 ? `  ${event.agent_type}: ${event.status}` : undefined;
    case 'step_started':
      return event.step_id.startsWith('write') ? 'Writing…' : undefined;
    case 'validation_started':
      return 'Checking every claim…';
    default:
      return undefined;
  }
}
