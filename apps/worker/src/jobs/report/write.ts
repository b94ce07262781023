import {
  CHAT_MISSION,
  type DraftRecord,
  type Gap,
  type JobOf,
  type Review,
  type RuleFinding,
  type StepProduct,
} from '@warrant/contracts';
import { documentsOf, hasWriter, writerPrompt, type Findings } from '@warrant/missions';
import type { JobContext } from '../../job-context.js';
import { ask } from '../../model-call.js';
import { withSharedMessages } from '../../shared-messages.js';
import { readFindings, workerResults, type WorkerResult } from '../findings.js';
import { omissions } from '../omissions.js';
import { isAllScreenedOut, readingOf, screenedIn } from '../reading.js';
import { amend, upholding } from './amend.js';
import { answer, type Composed } from './answer.js';
import { NO_REVIEW } from './current-draft.js';
import { layOut } from './lay-out.js';
import { submit } from './submit.js';

const UNHEEDED: Gap = {
  reason: 'not_checked',
  detail:
    'Guidance or feedback was given, but with no model to follow it the report is as it would have been.',
};

export async function write(context: JobContext, job: JobOf<'write'>): Promise<StepProduct> {
  const { usesModel, task, mission } = context;
  const before = context.latest('write');
  if (!before) await markDrafts(context);
  const earlier = before && (await context.read<DraftRecord>(before.output));
  const amended = job.amend && (await amend(context, job.amend));
  // A source that is put back has not been read yet, so that takes a new draft.
  if (amended && !amended.includesMore) return submit(context, amended);

  const review = amended?.review ?? earlier?.review ?? NO_REVIEW;
  const [results, broken] = await Promise.all([
    workerResults(context),
    job.repair ? context.read<RuleFinding[]>(job.repair) : [],
  ]);
  const findings = await readFindings(context, results, review);
  const hand = async ({ reply, gaps, extents = [] }: Partial<Composed> & { gaps: Gap[] }) => {
    const unread = omissions(
      [...extents, ...results.map((result) => result.extents ?? {})],
      findings.sources,
    );
    const written = { ...(await layOut(context, findings, reply)), gaps: [...unread, ...gaps] };
    return submit(context, { ...upholding(review, written), findings: broken });
  };

  const unheeded = job.feedback !== undefined || task.guidance.length > 0 ? [UNHEEDED] : [];
  const isChat = mission.id === CHAT_MISSION;
  if (!usesModel) return hand({ gaps: unheeded });
  if (task.sources.length === 0 && !isChat) return hand({ gaps: [] });
  if (!hasWriter(mission) || isAllScreenedOut(findings))
    return hand({ reply: {}, gaps: job.feedback ? unheeded : [] });

  const toMend = await corrections(context, review, broken);
  const composed = await (isChat
    ? answer(context, toMend)
    : compose(context, findings, results, earlier, toMend));
  return 'outcome' in composed ? composed : hand(composed);
}

/** Only now, since a plan that is rejected may have taken the wrong document for the draft. */
async function markDrafts({ mission, brief, ports, task: { tenant_id } }: JobContext): Promise<void> {
  const document_ids = mission.inputs.flatMap((input) => (input.isDraft ? documentsOf(input, brief) : []));
  if (document_ids.length > 0) await ports.bus.request('documents.mark_drafts', { tenant_id, document_ids });
}

/** All that was asked of earlier drafts still holds for this one. */
async function corrections(context: JobContext, { changes }: Review, broken: RuleFinding[]) {
  const { settled, job } = context.task;
  const feedback = [...settled.map((step) => step.job), job].flatMap(
    (one) => (one.kind === 'write' && one.feedback) || [],
  );
  const asked = [
    ...(await Promise.all(feedback.map((hash) => context.read<string>(hash)))),
    ...changes.map(({ text, to }) =>
      to
        ? `In place of "${text}", say exactly "${to.text}", citing ${to.evidence.join(', ')}.`
        : `Do not say this, in any words: "${text}"`,
    ),
    ...broken.map(({ rule_id, evidence, fix }) => `It broke the rule ${rule_id}: ${evidence} ${fix}`),
  ];
  return asked.join(' ') || undefined;
}

async function compose(
  context: JobContext,
  findings: Findings,
  results: WorkerResult[],
  earlier?: DraftRecord,
  toMend?: string,
): Promise<Composed> {
  const { mission, specialist } = context;
  const [{ reading, extents, gaps }, memory] = await Promise.all([
    readingOf(context, findings, results, { shown: mission.shortlist?.(findings) ?? screenedIn(findings) }),
    context.recall(),
  ]);
  const claims = earlier?.draft.claims.filter(({ quoted }) => !quoted).map(({ text }) => text);
  const revision = toMend && claims ? { claims, feedback: toMend } : undefined;
  const prompt = withSharedMessages(
    writerPrompt({ ...reading, mission, specialist, memory, revision, findings }),
  );
  return { gaps, extents: [extents], reply: await ask(context, prompt) };
}
