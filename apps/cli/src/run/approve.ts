import type { ApprovalDetail, Decide } from '@warrant/contracts';
import { describeApproval } from './approval-text.js';
import { ask, say } from './terminal.js';

/** Shows what is to be decided and asks. Undefined when there is nobody to answer. */
export async function askPerson(approval: ApprovalDetail): Promise<Decide | undefined> {
  say(`\n${describeApproval(approval)}\n`);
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
    if (picked) {
      plan_id = picked.plan_id;
      say(`\n${describeApproval(approval, picked)}\n`);
    }
    if (/^no?$/i.test(answer)) return { approved: false };
    const feedback = revisable && /^c(hange)?$/i.test(answer) && (await ask('What should change? '));
    if (feedback) return { approved: false, feedback };
  }
}
