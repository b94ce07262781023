import type { ApprovalSubject, Hash, JobOf } from '@warrant/contracts';
import { end } from './ending.js';
import { dropSuperseded } from './fork.js';
import { spawnLeader } from './narration.js';
import { allClaimsStand, isChat, stepsOfKind } from './state.js';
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

export function startPlanning(
  turn: Turn,
  mission: string,
  agent_id: string,
  inherit?: JobOf<'plan'>['inherit'],
): void {
  const steps = [{ step_id: 'plan_1', job: { kind: 'plan', inherit } as const, needs: [] }];
  turn.emit(spawnLeader(turn.state, 'coordinator'), { type: 'planning_started', mission, agent_id, steps });
}

export function adoptPlan(turn: Turn, plan_id: string): void {
  dropSuperseded(turn, turn.state.plan?.alternatives.find((plan) => plan.plan_id === plan_id)?.steps ?? []);
  turn.emit({ type: 'planning_complete', plan_id }, spawnLeader(turn.state, 'specialist'));
}

export function release(turn: Turn, report: Hash, shortfall: string | undefined): void {
  const write = stepsOfKind(turn.state, 'write').at(-1);
  if (write && isChat(turn.state)) {
    if (write.live && !allClaimsStand(turn.state))
      turn.emit({ type: 'text_retracted', step_id: write.step_id });
    turn.emit({ type: 'text_kept', step_id: write.step_id, content: report });
  }

  turn.emit({ type: 'report_released', report });
  end(turn, shortfall === undefined ? 'complete' : 'partial', shortfall);
}
