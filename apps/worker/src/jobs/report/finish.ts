import type { Block, DraftRecord, JobOf, Report, Section } from '@warrant/contracts';
import type { Choice, Compiled, Material } from '@warrant/missions';
import type { JobContext } from '../../job-context.js';
import { readFindings, workerResults } from '../findings.js';
import { authorOf, materialOf, shown } from './lay-out.js';
import { Ledger } from './ledger.js';

interface Finish extends Pick<Report, 'sections' | 'files' | 'screened_out'> {
  material: Material;
  choice?: Choice;
}

/** Compiles the sections that code builds once more, from the claims that still stand. */
export async function finish(
  context: JobContext,
  { draft, ids, parts, review }: DraftRecord,
  withheld: string[],
  chosen: JobOf<'assemble'>['chosen'],
): Promise<Finish> {
  const { mission } = context;
  const findings = await readFindings(context, await workerResults(context), review);
  const claims = draft.claims.filter(({ claim_id }) => !withheld.includes(claim_id));
  const material = materialOf(findings, new Ledger(findings.sources, { ids, claims }), parts);
  // The budget ran out before there was a draft.
  if (!ids) return { material, sections: draft.sections };

  const choice = mission.choice?.(material);
  // A decision holds only for the very options that it was made on.
  if (choice && chosen?.question === context.keep(choice)) material.chosen = chosen;

  const compiled: Compiled[] = [];
  const sections: Section[] = [];
  for (const section of mission.outline) {
    const author = authorOf(section, parts !== undefined);
    const again = author?.by === 'code' ? await author.compile(material) : undefined;
    if (again) compiled.push(again);
    sections.push(
      ...(again
        ? shown(section, again)
        : draft.sections.filter(({ section_id }) => section_id === section.id)),
    );
  }
  const unlessEmpty = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);
  return {
    ...{ material, sections, choice },
    files: unlessEmpty(compiled.flatMap(({ files = [] }) => files)),
    screened_out: unlessEmpty(compiled.flatMap(({ screened_out = [] }) => screened_out)),
  };
}

export async function withDrawings(sections: Section[]): Promise<Section[]> {
  const draw = async (block: Block): Promise<Block> =>
    block.type === 'chart'
      ? { ...block, drawing: await (await import('@warrant/analysis')).drawChart(block.input) }
      : block;
  return Promise.all(
    sections.map(async (section) => ({ ...section, blocks: await Promise.all(section.blocks.map(draw)) })),
  );
}
