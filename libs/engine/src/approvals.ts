import { createHash } from 'node:crypto';
import { CRITICAL_OPTIONS, draftIn, Problem, type Actor, type Decision, type Hash } from '@warrant/contracts';
import { end } from './ending.js';
import { adoptPlan, ask, release } from './milestones.js';
import { MAX_REVISIONS } from './policy.js';
import { again } from './redraft.js';
import { settle } from './settle.js';
import { findStep, stepsOfKind, type OpenApproval, type SessionState } from './state.js';
import type { Turn } from './turn.js';
import { assemble } from './validation.js';

/** Reminds halfway to a deadline and pauses at it. A deadline never approves. */
export function keepDeadlines(turn: Turn): void {
  for (const { checkpoint_id, subject, expires_at, remind_at, expired } of turn.state.approvals) {
    const checkpoint = { checkpoint_id, checkpoint_type: subject.checkpoint_type };
    if (!expired && expires_at <= turn.at) {
      const reason = `Nobody decided the ${subject.checkpoint_type.replace('_', ' ')} in time.`;
      turn.emit({ type: 'hitl_timeout', ...checkpoint }, { type: 'session_paused', reason });
    } else if (remind_at && remind_at <= turn.at) {
      turn.emit({ type: 'hitl_waiting', ...checkpoint, expires_at });
    }
  }
}

export function nextDeadline({ approvals }: SessionState): string | undefined {
  return approvals
    .flatMap(({ expired, remind_at, expires_at }) => (expired ? [] : [remind_at ?? expires_at]))
    .sort()[0];
}

export function resume(turn: Turn, by: Actor): Problem | undefined {
  const expired = turn.state.approvals.filter((open) => open.expired);
  if (expired.length === 0) return new Problem('conflict', 'The session is not paused.');
  turn.emit({ type: 'session_resumed', by });
  for (const { subject } of expired) ask(turn, subject);
  return undefined;
}

export function applyDecision(turn: Turn, decision: Decision): Problem | undefined {
  const { checkpoint_id, by, unattended, feedback } = decision;
  const open = turn.state.approvals.find((approval) => approval.checkpoint_id === checkpoint_id);
  if (!open) return new Problem('conflict', 'This request is no longer open: it was decided, or it expired.');
  if (open.expired)
    return new Problem('conflict', 'This request has expired. Resume the session to be asked again.');
  const refusal = checkChoice(turn.state, open, decision);
  if (refusal) return refusal;

  const { subject } = open;
  const checkpoint = { checkpoint_id, checkpoint_type: subject.checkpoint_type };
  if (subject.checkpoint_type === 'final_review' && decision.amendments) {
    turn.emit({ type: 'hitl_edited', ...checkpoint, by, changes: decision.amendments, feedback });
    again(turn, { kind: 'write', amend: { report: subject.report, changes: decision.amendments, by } });
    return undefined;
  }
  const approved = decision.approved && decision.option_id !== 'stop';
  if (approved && draftIn(subject)?.clinician_only && by.role !== 'clinician') {
    return new Problem('forbidden', 'This report breaks a medical rule, so only a clinician may sign it.');
  }
  const subject_sha256 =
    'report' in subject ? subject.report : createHash('sha256').update(JSON.stringify(subject)).digest('hex');
  const choice = 'concern' in subject ? subject.choice : undefined;
  const option_id = decision.option_id ?? choice?.recommended;
  const decided = { ...checkpoint, subject_sha256, by, unattended, feedback };
  turn.emit(
    approved ? { type: 'hitl_approved', ...decided, option_id } : { type: 'hitl_rejected', ...decided },
  );
  if (!approved) reject(turn, open, feedback);
  else if (choice && option_id) assemble(turn, { question: choice.question, option_id, by, unattended });
  else if (subject.checkpoint_type === 'final_review') release(turn, subject.report, subject.shortfall);
  else if (subject.checkpoint_type === 'plan_approval' && turn.state.plan) {
    const { edited, plan_id = turn.state.plan.recommended } = decision;
    if (edited) turn.emit({ type: 'plan_edited', ...edited });
    adoptPlan(turn, edited?.outline.plan_id ?? plan_id);
  }
  return undefined;
}

function checkChoice(
  state: SessionState,
  { subject }: OpenApproval,
  decision: Decision,
): Problem | undefined {
  const type = subject.checkpoint_type;
  const offered = {
    plan_id: type === 'plan_approval' ? (state.plan?.alternatives.map(({ plan_id }) => plan_id) ?? []) : [],
    option_id:
      'concern' in subject
        ? (subject.choice?.options ?? CRITICAL_OPTIONS.map(({ option_id }): string => option_id))
        : [],
  };
  for (const field of ['plan_id', 'option_id'] as const) {
    const choice = decision[field];
    if (choice === undefined || offered[field].includes(choice)) continue;
    return new Problem(
      'invalid_input',
      `${field}: this request offers ${offered[field].join(', ') || 'none'}`,
    );
  }
  return undefined;
}

function reject(turn: Turn, { subject }: OpenApproval, feedback: Hash | undefined): void {
  switch (subject.checkpoint_type) {
    case 'plan_approval':
      return revise(turn, 'plan', feedback);
    case 'final_review':
      return revise(turn, 'write', feedback);
    case 'critical_decision':
      if (subject.choice) return revise(turn, 'write', feedback);
      return end(turn, 'rejected', 'A reviewer chose not to go on.');
    case 'tool_approval':
    case 'subagent_approval':
      for (const { step_id } of subject.steps) {
        const step = findStep(turn.state, step_id);
        if (step && !turn.state.ending)
          settle(turn, step, { outcome: { kind: 'skipped', reason: 'rejected' }, ms: 0 });
      }
  }
}

function revise(turn: Turn, kind: 'plan' | 'write', feedback: Hash | undefined): void {
  const rejected = `A reviewer rejected the ${kind === 'plan' ? 'plan' : 'report'}`;
  const revisions = stepsOfKind(turn.state, kind).filter(
    ({ job }) => 'feedback' in job && job.feedback,
  ).length;
  if (!feedback) return end(turn, 'rejected', `${rejected}.`);
  if (revisions >= MAX_REVISIONS)
    return end(turn, 'rejected', `${rejected} after ${MAX_REVISIONS} revisions.`);
  again(turn, { kind, feedback });
}
