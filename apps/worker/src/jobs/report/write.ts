import {
  CHAT_MISSION,
  type Block,
  type DraftRecord,
  type JobOf,
  type Review,
  type RuleFinding,
  type Section,
  type SessionSource,
  type StepProduct,
} from '@warrant/contracts';
import { writerPrompt, type OutlineSection, type WriterReply } from '@warrant/missions';
import { digest, type Extract } from '@warrant/report';
import type { JobContext } from '../../job-context.js';
import { ask } from '../../model-call.js';
import { readMaterial } from '../reading.js';
import { amend, upholding } from './amend.js';
import { answer, type Composed } from './answer.js';
import { NO_REVIEW } from './current-draft.js';
import { Ledger } from './ledger.js';
import { submit, type Written } from './submit.js';

export async function write(context: JobContext, job: JobOf<'write'>): Promise<StepProduct> {
  if (job.amend) return submit(context, await amend(context, job.amend));
  const { usesModel, task, mission } = context;
  const before = context.latest('write');
  const earlier = before && (await context.read<DraftRecord>(before.output));
  const review = earlier?.review ?? NO_REVIEW;
  const findings = job.repair ? await context.read<RuleFinding[]>(job.repair) : [];
  const hand = (written: Written) => submit(context, { ...upholding(review, written), findings });

  const isChat = mission.id === CHAT_MISSION;
  if (!usesModel || (task.sources.length === 0 && !isChat))
    return hand(await extract(context, review.excluded, job.feedback !== undefined));
  const toMend = await corrections(context, review, findings);
  const composed = await (isChat ? answer(context, toMend) : compose(context, earlier, toMend));
  return 'outcome' in composed ? composed : hand(layOut(context, composed));
}

/** All that was asked of earlier drafts still holds for this one. */
async function corrections(context: JobContext, { changes }: Review, findings: RuleFinding[]) {
  const { settled, job } = context.task;
  const feedback = [...settled.map((step) => step.job), job].flatMap(
    (one) => (one.kind === 'write' && one.feedback) || [],
  );
  const asked = [
    ...(await Promise.all(feedback.map((hash) => context.read<string>(hash)))),
    ...changes.flatMap(({ text, to }) => (to ? [] : `Do not say this, in any words: "${text}"`)),
    ...findings.map(({ rule_id, evidence, fix }) => `It broke the rule ${rule_id}: ${evidence} ${fix}`),
  ];
  return asked.join(' ') || undefined;
}

async function extract(context: JobContext, excluded: string[], hasFeedback: boolean): Promise<Written> {
  const { mission, task } = context;
  const sources = (await context.sources()).filter(({ source_id }) => !excluded.includes(source_id));
  const { sections, claims } = quote(context, sources, ({ extract }) => extract);
  const unheeded = (hasFeedback || task.guidance.length > 0) && !context.usesModel;
  const detail =
    'Guidance or feedback was given, but with no model to follow it the digest is as it would have been.';
  return {
    draft: {
      claims,
      sections: mission.outline.flatMap((section) => shown(section, sections.get(section.id))),
    },
    withheld: [],
    gaps: unheeded ? [{ reason: 'not_checked', detail }] : [],
  };
}

async function compose(context: JobContext, earlier?: DraftRecord, toMend?: string): Promise<Composed> {
  const { mission, specialist } = context;
  const [{ reading, ...material }, memory] = await Promise.all([
    readMaterial(context, earlier?.review.excluded),
    context.recall(),
  ]);
  const claims = earlier?.draft.claims.filter(({ quoted }) => !quoted).map(({ text }) => text);
  const revision = toMend && claims ? { claims, feedback: toMend } : undefined;
  return {
    ...material,
    reply: await ask(context, writerPrompt({ ...reading, mission, specialist, memory, revision })),
  };
}

/** Puts each author's claims under their heading, and through the coded checks. */
function layOut(context: JobContext, { reply, sources, replies, gaps }: Composed): Written {
  const { mission } = context;
  const ledger = new Ledger(sources);
  const quoted = quote(context, sources, ({ author }) =>
    author.by === 'quoting' ? author.extract : undefined,
  );
  const sections = mission.outline.flatMap((section) => {
    const { id, heading, author } = section;
    if (author.by === 'worker' && !replies.has(author.worker.id)) {
      return {
        heading,
        blocks: [],
        note: `The ${author.worker.name.toLowerCase()} did not finish, so this section is missing.`,
      };
    }
    const blocks = blocksOf(section, reply, replies, ledger);
    return shown(section, quoted.sections.get(id) ?? { heading, blocks });
  });
  return {
    draft: { sections, claims: [...ledger.passed, ...quoted.claims] },
    withheld: ledger.withheld,
    gaps,
  };
}

function blocksOf(
  { id, author }: OutlineSection,
  reply: WriterReply,
  replies: Map<string, unknown>,
  ledger: Ledger,
): Block[] {
  if (author.by === 'worker')
    return author.worker.section?.present(replies.get(author.worker.id) as never, ledger) ?? [];
  const claim_ids = (reply[id] ?? []).map((claim) => ledger.enter(claim));
  return author.by === 'writer' && claim_ids.length > 0 ? [{ type: author.form, claim_ids }] : [];
}

/** Fills by quotation those sections of the outline that `extractOf` gives an extract. */
function quote(
  { mission, brief }: JobContext,
  sources: SessionSource[],
  extractOf: (section: OutlineSection) => Extract | undefined,
) {
  const wanted = mission.outline.flatMap((section) => {
    const extract = extractOf(section);
    return extract ? { ...section, extract } : [];
  });
  const { sections, claims } =
    wanted.length > 0 ? digest(brief.goal, sources, wanted) : { sections: [], claims: [] };
  return { claims, sections: new Map(wanted.map(({ id }, index) => [id, sections[index]])) };
}

function shown({ whenEmpty }: OutlineSection, section: Section | undefined): Section[] {
  if (!section) return [];
  if (section.blocks.length > 0) return [section];
  return whenEmpty ? [{ ...section, note: section.note ?? whenEmpty }] : [];
}
