import { InvalidArgumentError, type Command } from 'commander';
import type { ApprovalDetail, ApprovalStatus, Decide } from '@warrant/contracts';
import { facts, minute } from './layout.js';
import { receipt } from './sessions.js';
import { Subject, warnIfNoServer, wholeNumber, type Call } from './subject.js';

/** Plans and options go by the numbers that `view` shows. */
interface Choice {
  plan?: number;
  option?: number;
}

function chosen({ payload }: ApprovalDetail, { options, refuse }: Call<Choice>) {
  const pick = <Item>(noun: keyof Choice, items: readonly Item[] = []) => {
    const number = options[noun];
    if (number === undefined) return undefined;
    return items[number - 1] ?? refuse(`this request has no ${noun} ${number}.`);
  };
  return {
    plan: pick('plan', payload && 'alternatives' in payload ? payload.alternatives : undefined),
    option: pick('option', payload && 'options' in payload && payload.report ? payload.options : undefined),
  };
}

function edits(text: string): Decide['edits'] {
  try {
    return JSON.parse(text) as Decide['edits'];
  } catch {
    throw new InvalidArgumentError('It must be JSON.');
  }
}

async function decide({ client, connector, id }: Call<unknown>, decision: Decide) {
  const data = await (await client()).decide(id, decision);
  warnIfNoServer(connector);
  return receipt(data);
}

export function addApprovalCommands(program: Command): void {
  const approvals = new Subject(program, 'approval', 'approvals', {
    summary: 'Read and decide what waits for a person.',
    examples: ['approval list', 'approval view <id>', 'approval approve <id>'],
  });

  approvals
    .addList(
      { summary: 'List the requests that wait.', examples: ['approval list', 'approval list --status all'] },
      (client, paging, { status, session }: { status?: ApprovalStatus | 'all'; session?: string }) =>
        client.approvals({ ...paging, status: status === 'all' ? undefined : status, session_id: session }),
      {
        id: ({ checkpoint_id }) => checkpoint_id,
        type: ({ checkpoint_type }) => checkpoint_type,
        status: ({ status }) => status,
        expires: ({ expires_at }) => minute(expires_at),
        session: ({ session_id }) => session_id,
      },
    )
    .option('-s, --status <status>', 'all, or one such as approved, rejected or expired', 'pending')
    .option('--session <id>', "only this session's");

  approvals
    .add<Choice>(
      'view <id>',
      {
        summary: 'Show what is to be decided.',
        examples: ['approval view <id>', 'approval view <id> --plan 2'],
      },
      async (call) => {
        const client = await call.client();
        const data = await client.approval(call.id);
        const { describeApproval } = await import('../run/approval-text.js');
        const heading = facts({
          Request: data.checkpoint_type,
          Status: data.status,
          Expires: minute(data.expires_at),
          Session: data.session_id,
          Goal: (await client.session(data.session_id)).goal,
        });
        return { data, text: `${heading}\n\n${describeApproval(data, chosen(data, call).plan)}` };
      },
    )
    .option('--plan <number>', 'set out this plan', wholeNumber);

  approvals
    .add<Choice & Pick<Decide, 'edits' | 'unattended'>>(
      'approve <id>',
      {
        summary: 'Approve a plan or a step, or sign a report.',
        examples: ['approval approve <id>', `approval approve <id> --edits '{"claims": {"C3": null}}'`],
      },
      async (call) => {
        const { plan, option } = chosen(await (await call.client()).approval(call.id), call);
        const { edits, unattended } = call.options;
        const choice = { plan_id: plan?.plan_id, option_id: option?.option_id };
        return decide(call, { approved: true, ...choice, edits, unattended });
      },
    )
    .option('--plan <number>', 'take this plan (default: the recommended one)', wholeNumber)
    .option('--option <number>', 'take this option (default: the recommended one)', wholeNumber)
    .option('--edits <json>', 'changes to the plan or the draft; an edited draft is put up again', edits)
    .option('--unattended', 'record that nobody looked, as a script should');

  approvals
    .add<Pick<Decide, 'feedback'>>(
      'reject <id>',
      {
        summary: 'Reject it, or with --feedback have it revised.',
        examples: ['approval reject <id> --feedback "Cover kidney function too"'],
      },
      (call) => decide(call, { approved: false, feedback: call.options.feedback }),
    )
    .option('--feedback <text>', 'what should change');
}
