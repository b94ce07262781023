import type { SessionEvent } from '@warrant/contracts';
import type { SessionState } from '@warrant/engine';
import { audit, type Sql } from '@warrant/store';

/** What the rest of the world is told of an event, in the event's own transaction: the audit log and the webhook. */
export function record(sql: Sql, event: SessionEvent, state: SessionState): Promise<unknown> | undefined {
  const { session_id } = event;
  switch (event.type) {
    case 'session_started':
      return audit(sql, 'session.started', event.started_by, {
        session_id,
        autonomy: event.autonomy,
        brief: event.brief,
      });
    case 'session_steered':
      return audit(sql, 'session.steered', event.by, { session_id, message: event.message });
    case 'session_resumed':
      return audit(sql, 'session.resumed', event.by, { session_id });
    case 'session_complete':
      return audit(sql, 'session.ended', event.by ?? null, { session_id, status: event.status });
    case 'report_released':
      return audit(sql, 'report.released', state.signature?.by ?? null, { session_id, sha256: event.report });
    case 'hitl_approved':
    case 'hitl_rejected':
    case 'hitl_edited': {
      const { type, seq, at, by, ...facts } = event;
      const adopted =
        type === 'hitl_approved' && facts.checkpoint_type === 'plan_approval'
          ? { plan: state.plan?.output, plan_id: state.plan?.plan_id }
          : {};
      return audit(sql, `approval.${VERBS[type]}`, by, { ...facts, ...adopted });
    }
    case 'hitl_timeout':
      return Promise.all([
        notify(sql, event),
        audit(sql, 'approval.expired', null, { session_id, checkpoint_id: event.checkpoint_id }),
      ]);
    case 'hitl_request':
    case 'hitl_waiting':
      return notify(sql, event);
    default:
      return undefined;
  }
}

const VERBS = { hitl_approved: 'approved', hitl_rejected: 'rejected', hitl_edited: 'edited' } as const;

function notify(
  sql: Sql,
  event: Extract<SessionEvent, { type: 'hitl_request' | 'hitl_waiting' | 'hitl_timeout' }>,
): Promise<unknown> {
  const { type, session_id, seq, at, checkpoint_id, checkpoint_type } = event;
  const body = {
    type,
    at,
    session_id,
    checkpoint_id,
    checkpoint_type,
    expires_at: 'expires_at' in event ? event.expires_at : undefined,
  };
  return sql('insert into notifications (notification_id, body) select $1, $2 from webhooks', [
    `${session_id}-${seq}`,
    body,
  ]);
}
