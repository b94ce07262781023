import type { DraftRecord, Section } from '@warrant/contracts';
import type { Compiled, Findings, Material, OutlineSection, WriterReply } from '@warrant/missions';
import { digest, type Extract } from '@warrant/report';
import type { JobContext } from '../../job-context.js';
import { cites } from '../reading.js';
import { Ledger } from './ledger.js';
import type { Written } from './submit.js';

export function materialOf(findings: Findings, ledger: Ledger, parts: DraftRecord['parts']): Material {
  const { enter, standing, sourcesOf } = ledger;
  return { ...findings, enter, standing, sourcesOf, written: ({ id }) => parts?.[id] as never };
}

/** How a section is filled in a draft that a model wrote, or in one that none did. */
export function authorOf({ author, extract }: OutlineSection, byModel: boolean): OutlineSection['author'] {
  if (byModel) return author;
  if (extract) return { by: 'quoting', extract };
  return author?.by === 'code' ? author : undefined;
}

export function shown({ id, heading, whenEmpty }: OutlineSection, { blocks, note }: Compiled): Section[] {
  const section = { section_id: id, heading, blocks };
  if (blocks.length > 0) return [{ ...section, note }];
  return whenEmpty ? [{ ...section, note: note ?? whenEmpty }] : [];
}

/** Puts each author's claims under their heading, and through the coded checks. With no `reply`, it is a digest. */
export async function layOut(
  { mission }: JobContext,
  findings: Findings,
  reply?: WriterReply,
): Promise<Omit<Written, 'gaps'>> {
  const parts = reply && Object.fromEntries((mission.parts ?? []).map(({ id }) => [id, reply[id]]));
  const ledger = new Ledger(findings.sources);
  const material = materialOf(findings, ledger, parts);
  const filled = new Map<OutlineSection, Section[]>();
  const wanted: (OutlineSection & { section: OutlineSection; extract: Extract })[] = [];

  for (const section of mission.outline) {
    const author = authorOf(section, reply !== undefined);
    if (!author) continue;
    if (author.by !== 'quoting') filled.set(section, await write(section, author, material, reply));
    // With a model, nothing is written only because nothing was found.
    else if (findings.mode === 'model' && author.extract.kind === 'needs_judgement')
      filled.set(section, shown(section, { blocks: [] }));
    else wanted.push({ ...section, section, extract: author.extract });
  }

  const used = findings.sources.filter(({ source_id }) =>
    ledger.claims.some((claim) => cites(claim, [source_id])),
  );
  const question = mission.quotesFor?.(findings) ?? findings.goal;
  const quoted = wanted.length > 0 ? digest(question, findings.sources, wanted, used) : undefined;
  wanted.forEach(({ section }, index) =>
    filled.set(section, shown(section, quoted?.sections[index] ?? { blocks: [] })),
  );
  return {
    draft: {
      sections: mission.outline.flatMap((section) => filled.get(section) ?? []),
      claims: [...ledger.claims, ...(quoted?.claims ?? [])],
    },
    ...{ parts, ids: ledger.ids, withheld: ledger.withheld },
  };
}

async function write(
  section: OutlineSection,
  author: Exclude<OutlineSection['author'], { by: 'quoting' } | undefined>,
  material: Material,
  reply: WriterReply = {},
): Promise<Section[]> {
  if (author.by === 'code') return shown(section, await author.compile(material));
  if (author.by === 'writer') {
    const claim_ids = (reply[section.id] ?? []).map((claim) => material.enter(claim));
    return shown(section, { blocks: claim_ids.length > 0 ? [{ type: author.form, claim_ids }] : [] });
  }
  const [result] = material.repliesOf(author.worker);
  if (result) return shown(section, { blocks: author.worker.section?.present(result.reply, material) ?? [] });
  const whenEmpty = `The ${author.worker.name.toLowerCase()} did not finish, so this section is missing.`;
  return shown({ ...section, whenEmpty }, { blocks: [] });
}
