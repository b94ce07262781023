import {
  CRITICAL_OPTIONS,
  findPlan,
  pointsTo,
  stepInFull,
  type ApprovalPayload,
  type ApprovalSubject,
  type CriticalQuestion,
  type Hash,
  type Plans,
  type Report,
  type RuleFinding,
} from '@warrant/contracts';

/** Built from the subject's hashes alone, so what is shown is what the decision binds. */
export async function payloadOf(
  subject: ApprovalSubject,
  read: <Value>(hash: Hash) => Promise<Value>,
  readPlans: (hash: Hash) => Promise<Plans>,
): Promise<ApprovalPayload> {
  switch (subject.checkpoint_type) {
    case 'plan_approval':
      return { checkpoint_type: subject.checkpoint_type, payload: await readPlans(subject.plan) };
    case 'tool_approval':
    case 'subagent_approval': {
      const plan = findPlan(await readPlans(subject.plan), subject.plan_id);
      const steps = (await Promise.all(subject.steps.map((step) => stepInFull(step, plan, read)))).filter(
        (step) => step !== undefined,
      );
      return { checkpoint_type: subject.checkpoint_type, payload: { steps } };
    }
    case 'critical_decision': {
      const { checkpoint_type, concern, causes, choice } = subject;
      if (choice) {
        const [options, report] = await Promise.all([
          read<CriticalQuestion>(choice.question),
          read<Report>(choice.report),
        ]);
        return { checkpoint_type, payload: { ...options, causes, report } };
      }
      const question = `${concern} Go on?`;
      return {
        checkpoint_type,
        payload: { question, causes, options: CRITICAL_OPTIONS, recommended: 'continue' },
      };
    }
    case 'final_review': {
      const report = await read<Report>(subject.report);
      const findings = subject.findings ? await read<RuleFinding[]>(subject.findings) : [];
      // The rules are judged beside the claims, so a finding can quote a statement that was then withheld.
      const stands = (quote: string) => report.claims.some((claim) => pointsTo(quote, claim));
      return {
        checkpoint_type: subject.checkpoint_type,
        payload: {
          report,
          sha256: subject.report,
          violations: findings.map((one) =>
            one.quote && !stands(one.quote) ? { ...one, quote: null } : one,
          ),
          clinician_only: subject.clinician_only ?? false,
          notice: subject.notice,
        },
      };
    }
  }
}
