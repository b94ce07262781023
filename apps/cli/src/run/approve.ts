import type { ApprovalDetail, Decide, PlanStep } from '@warrant/contracts';
import { renderMarkdown } from '@warrant/report';
import { ask, say } from './terminal.js';

/** Shows what is to be decided and asks. Undefined when there is nobody to answer. */
export async function askPerson(approval: ApprovalDetail): Promise<Decide | undefined> {
  say(`\n${describe(approval)}\n`);
  const revisable = ['plan_approval', 'final_review'].includes(approval.checkpoint_type);
  const verb = approval.checkpoint_type === 'final_review' ? 'Sign and release' : 'Approve';
  for (;;) {
    const answer = await ask(`${verb}? [y]es, [n]o${revisable ? ', [c]hange' : ''}: `);
    if (answer === undefined) return undefined;
    if (/^y(es)?$/i.test(answer)) return { approved: true };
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
    case 'plan_approval': {
      const { alternatives, recommended, not_configured } = approval.payload;
      const plan = alternatives.find(({ plan_id }) => plan_id === recommended);
      const unconfigured = not_configured.map(({ tool }) => tool);
      return [
        `Plan: ${plan?.description ?? ''}`,
        ...(plan?.steps.map(stepLine) ?? []),
        ...(unconfigured.length > 0 ? [`Not configured: ${unconfigured.join(', ')}`] : []),
      ].join('\n');
    }
    case 'tool_approval':
    case 'subagent_approval':
      return ['Next:', ...approval.payload.steps.map(stepLine)].join('\n');
    case 'critical_decision':
      return [...approval.payload.causes, approval.payload.question].join('\n');
    case 'final_review':
      return renderMarkdown(approval.payload.report);
  }
}
