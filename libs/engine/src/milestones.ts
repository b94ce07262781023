import type { ApprovalSubject, Hash } from '@warrant/contracts';
import { end, shortfall } from './ending.js';
import { specialistOf } from './narration.js';
import type { Turn } from './turn.js';

export function ask(turn: Turn, subject: ApprovalSubject): void {
  const { session_id, seq, charter } = turn.state;
  const { checkpoint_type } = subject;
  turn.emit({
    type: 'hitl_request',
    checkpoint_id: `${session_id}-${seq + 1}`,
    checkpoint_type,
    subject,
    expires_at: new Date(
      Date.parse(turn.at) + charter.approval_seconds[checkpoint_type] * 1000,
    ).toISOString(),
  });
}

export function adoptPlan(turn: Turn, plan_id: string): void {
  turn.emit(
    { type: 'planning_complete', plan_id },
    { type: 'subagent_spawned', ...specialistOf(turn.state) },
  );
}

export function release(turn: Turn, report: Hash): void {
  const reason = shortfall(turn.state);
  turn.emit({ type: 'report_released', report });
  end(turn, reason === undefined ? 'complete' : 'partial', reason);
}
