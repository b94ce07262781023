import type { ApprovalDetail, CriticalQuestion, Decide, Plan, Plans, PlanStep } from '@warrant/contracts';
import { renderMarkdown } from '@warrant/report';
import { ask, say } from './terminal.js';

/** Shows what is to be decided and asks. Undefined when there is nobody to answer. */
export async function askPerson(approval: ApprovalDetail): Promise<Decide | undefined> {
  say(`\n${describe(approval)}\n`);
  const choice =
    approval.payload && approval.checkpoint_type === 'critical_decision' && approval.payload.report
      ? approval.payload
      : undefined;
  const revisable =
    choice !== undefined || ['plan_approval', 'final_review'].includes(approval.checkpoint_type);
  const verb = approval.checkpoint_type === 'final_review' ? 'Sign and release' : 'Approve';
  const plans =
    approval.payload && approval.checkpoint_type === 'plan_approval' ? approval.payload : undefined;
  const choices = `[y]es, [n]o${revisable ? ', [c]hange' : ''}${plans && plans.alternatives.length > 1 ? ", or a plan's number" : ''}${choice ? ", or an option's number" : ''}`;
  for (let plan_id: string | undefined; ;) {
    const answer = await ask(`${verb}? ${choices}: `);
    if (answer === undefined) return undefined;
    if (/^y(es)?$/i.test(answer)) return { approved: true, plan_id };
    const option = choice?.options[Number(answer) - 1];
    if (option) return { approved: true, option_id: option.option_id };
    const picked = plans?.alternatives[Number(answer) - 1];
    if (plans && picked) {
      plan_id = picked.plan_id;
      say(`\n${describePlan(plans, picked)}\n`);
    }
    if (/^no?$/i.test(answer)) return { approved: false };
    const feedback = revisable && /^c(hange)?$/i.test(answer) && (await ask('What should change? '));
    if (feedback) return { approved: false, feedback };
  }
}

const stepLine = ({ job, query, purpose }: PlanStep) => {
  if (job.kind === 'tool') return `  ${job.tool}${job.outside ? ' (outside)' : ''}: ${query ?? ''}`;
  return `  ${job.kind === 'worker' ? job.worker : job.kind}: ${purpose}`;
};

function describe(approval: ApprovalDetail): string {
  if (!approval.payload) return 'This key may not see what is to be decided.';
  switch (approval.checkpoint_type) {
    case 'plan_approval':
      return describePlan(approval.payload, approval.payload.alternatives[0]);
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
