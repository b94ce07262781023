import { CHAT_MISSION } from '@warrant/contracts';
import type {
  Block,
  Draft,
  DraftRecord,
  Gap,
  JobOf,
  Section,
  SessionSource,
  StepProduct,
  WithheldClaim,
} from '@warrant/contracts';
import { writerPrompt, type OutlineSection, type WriterReply } from '@warrant/missions';
import { digest, type Extract } from '@warrant/report';
import type { JobContext } from '../../job-context.js';
import { ask } from '../../model-call.js';
import { answer, type Composed } from './answer.js';
import { Ledger } from './ledger.js';
import { readMaterial } from '../reading.js';

/** Judges run side by side, and a short list keeps each one's attention. */
const CLAIMS_A_JUDGE = 20;

interface Written {
  draft: Draft;
  withheld: WithheldClaim[];
  gaps: Gap[];
}

export async function write(context: JobContext, job: JobOf<'write'>): Promise<StepProduct> {
  const { usesModel, task, mission } = context;
  const feedback = job.feedback && (await context.read<string>(job.feedback));
  const isChat = mission.id === CHAT_MISSION;
  if (!usesModel || (task.sources.length === 0 && !isChat))
    return submit(context, await extract(context, feedback));

  const composed = await (isChat ? answer(context) : compose(context, feedback));
  return 'outcome' in composed ? composed : submit(context, layOut(context, composed));
}

function submit(context: JobContext, { draft, withheld, gaps }: Written): StepProduct {
  const unjudged = draft.claims.filter(({ quoted }) => !quoted).map(({ claim_id }) => claim_id);
  const count = Math.ceil(unjudged.length / CLAIMS_A_JUDGE);
  const size = Math.ceil(unjudged.length / count);
  const batches = Array.from({ length: count }, (_, batch) =>
    unjudged.slice(batch * size, (batch + 1) * size),
  );
  const output = context.keep({ draft, batches, gaps } satisfies DraftRecord);
  return { outcome: { kind: 'write', output, batches: count, withheld } };
}

async function extract(context: JobContext, feedback?: string): Promise<Written> {
  const { outline } = context.mission;
  const { sections, claims } = quote(context, await context.sources(), ({ extract }) => extract);
  const detail =
    'A reviewer asked for changes, but with no model a digest cannot be rewritten. It is as it was.';
  return {
    draft: { claims, sections: outline.flatMap((section) => shown(section, sections.get(section.id))) },
    withheld: [],
    gaps: feedback ? [{ reason: 'not_checked', detail }] : [],
  };
}

async function compose(context: JobContext, feedback?: string): Promise<Composed> {
  const { mission, specialist } = context;
  const [{ reading, ...material }, memory] = await Promise.all([readMaterial(context), context.recall()]);
  const earlier = context.latest('write');
  const rejected =
    earlier && (await context.read<DraftRecord>(earlier.output)).draft.claims.filter(({ quoted }) => !quoted);
  const revision = feedback && rejected ? { claims: rejected.map(({ text }) => text), feedback } : undefined;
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
