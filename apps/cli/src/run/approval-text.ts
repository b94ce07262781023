import type { ApprovalDetail, CriticalQuestion, Plan, Plans, PlanStep } from '@warrant/contracts';
import { renderMarkdown } from '@warrant/report';

const stepLine = ({ job, query, purpose }: PlanStep) => {
  if (job.kind === 'tool') return `  ${job.tool}${job.outside ? ' (outside)' : ''}: ${query ?? ''}`;
  return `  ${job.kind === 'worker' ? job.worker : job.kind}: ${purpose}`;
};

/** What is to be decided. Of several plans it sets out one, by default the first. */
export function describeApproval(approval: ApprovalDetail, plan?: Plan): string {
  if (!approval.payload) return 'This key may not see what is to be decided.';
  switch (approval.checkpoint_type) {
    case 'plan_approval':
      return describePlan(approval.payload, plan ?? approval.payload.alternatives[0]);
    case 'tool_approval':
    case 'subagent_approval':
      return ['Next:', ...approval.payload.steps.map(stepLine)].join('\n');
    case 'critical_decision':
      return describeQuestion(approval.payload);
    case 'final_review':
      return [
        renderMarkdown(approval.payload.report),
        ...approval.payload.violations.map(
          ({ rule_id, evidence, fix }) => `Warning, ${rule_id}: ${evidence} Fix: ${fix}`,
        ),
        ...(approval.payload.notice ? [approval.payload.notice] : []),
      ].join('\n');
  }
}

function describeQuestion({ question, causes, options, recommended, report }: CriticalQuestion): string {
  if (!report) return [...causes, question].join('\n');
  const lines = options.map(
    ({ option_id, description }, index) =>
      `  ${index + 1}. ${description}${option_id === recommended ? ' (recommended)' : ''}`,
  );
  return [renderMarkdown(report), question, ...lines].join('\n');
}

function describePlan(
  { alternatives, recommended, recommendation_reason, criteria, not_configured }: Plans,
  shown: Plan | undefined,
): string {
  if (!shown) return '';
  const title = (plan: Plan) => `${alternatives.indexOf(plan) + 1}. ${plan.description}`;
  const { cost_usd, seconds } = shown.estimate;
  const limits = Object.entries(criteria).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  const listed = (heading: string, items: string[], separator: string) =>
    items.length > 0 ? [heading + items.join(separator)] : [];
  return [
    `Plan ${title(shown)}`,
    ...shown.steps.map(stepLine),
    `About ${seconds} s and ${cost_usd.toFixed(2)} USD.${shown.plan_id === recommended ? ` Recommended. ${recommendation_reason}` : ''}`,
    ...listed('Criteria: ', limits, '; '),
    ...listed('Risks: ', shown.risks, ' '),
    ...listed(
      'Not configured: ',
      not_configured.map(({ tool }) => tool),
      ', ',
    ),
    ...listed('Other plans:\n  ', alternatives.filter((plan) => plan !== shown).map(title), '\n  '),
  ].join('\n');
}
