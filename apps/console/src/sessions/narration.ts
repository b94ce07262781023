import type { StreamedEvent } from '@warrant/contracts';
import { CHECKPOINTS, counted, nameOf } from '../parts/words.js';

const plain = (id: string) => id.replaceAll('_', ' ');

/** A sentence for each event that a person would want to hear of. */
export function narrate(event: StreamedEvent): string | undefined {
  switch (event.type) {
    case 'session_started':
      return `${event.started_by.name} started the session.`;
    case 'session_forked':
      return `Forked from another session, keeping ${counted(event.steps.length, 'step')}.`;
    case 'session_steered':
      return `${event.by.name} gave guidance: “${event.text}”`;
    case 'session_queued':
      return 'Queued behind other sessions.';
    case 'session_paused':
      return `Paused. ${event.reason}`;
    case 'session_resumed':
      return `${event.by.name} reopened it.`;
    case 'session_complete':
      return `Ended as ${event.status}. ${event.reason ?? ''}`;
    case 'plan_generated':
      return `${counted(event.alternatives.length, 'plan')} proposed.`;
    case 'plan_revised':
      return `Revising the ${event.revises}.`;
    case 'hitl_request':
      return `Asked a person to ${CHECKPOINTS[event.checkpoint_type].toLowerCase()}.`;
    case 'hitl_approved':
      return event.unattended
        ? `Approved in advance by ${event.by.name}; nobody looked.`
        : `${event.by.name} approved.`;
    case 'hitl_rejected':
      return `${event.by.name} ${event.feedback ? 'asked for changes' : 'declined'}.`;
    case 'hitl_edited':
      return `${event.by.name} made changes.`;
    case 'tool_call_complete':
      return `${nameOf(event.tool)}: ${event.status === 'ok' ? counted(event.kept, 'source') : plain(event.status)}.`;
    case 'tool_call_error':
      return `${nameOf(event.tool)} failed. ${event.detail}`;
    case 'tool_call_refused':
      return `${nameOf(event.tool)} was not run (${plain(event.reason)}).`;
    case 'claim_withheld':
      return `A statement was withheld (${plain(event.reason)}).`;
    case 'text_retracted':
      return 'Text that had been shown did not pass its checks, and was withdrawn.';
    case 'validation_result':
      return event.passed
        ? 'The draft passed its checks.'
        : `The draft broke ${event.violations.map(({ rule_id }) => rule_id).join(', ')}.`;
    case 'report_released':
      return 'The report was released.';
    default:
      return 'detail' in event ? event.detail : undefined;
  }
}
