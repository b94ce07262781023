import {
  WITHHELD_CELL,
  type Block,
  type Branch,
  type Cell,
  type Claim,
  type Draft,
  type DraftClaim,
  type Gap,
  type Report,
  type ReportSource,
  type Section,
  type SessionSource,
} from '@warrant/contracts';
import { cite } from '@warrant/evidence';

export interface ReportParts extends Omit<Report, 'sections' | 'claims' | 'sources' | 'sign_off'> {
  draft: Draft;
  /** Claim ids. */
  withheld: string[];
  sources: SessionSource[];
}

/** Finds the claim that stands in the report for a draft's claim id, if one does. */
type Released = (claimId: string) => Claim | undefined;

const ALL_WITHHELD = 'Every statement written for this section failed its checks and was withheld.';

/** Turns a draft into the report that may be shown: only claims that passed, each with its citations. */
export function assembleReport(parts: ReportParts): Report {
  const { mode, mission, title, question, data_cutoff, status, search_log } = parts;
  const { released, uncited } = releaseClaims(parts);
  const sections = parts.draft.sections.map((section) => pruneSection(section, released));

  const claims = new Set<Claim>();
  const mentioned = new Set<string>();
  for (const mention of sections.flatMap(({ blocks }) => blocks.flatMap(mentionsIn))) {
    if (mention.type === 'source') mentioned.add(mention.source_id);
    const ids =
      mention.type === 'claims' ? mention.claim_ids : mention.type === 'rating' ? [mention.rests_on] : [];
    for (const claim of ids.flatMap((id) => released(id) ?? [])) {
      claims.add(claim);
      for (const { source_id } of claim.citations) mentioned.add(source_id);
    }
  }

  const sources = new Map(parts.sources.map((source) => [source.source_id, source]));
  return {
    mode,
    mission,
    title,
    question,
    data_cutoff,
    status,
    sections,
    claims: [...claims],
    sources: [...mentioned].flatMap((id) => sources.get(id) ?? []).map(toReportSource),
    search_log,
    gaps: uncited > 0 ? [...parts.gaps, uncitedGap(uncited)] : parts.gaps,
    sign_off: null,
  };
}

/** Claims that are the same in all but id stand or fall together, under the first one's id. */
function releaseClaims({ draft, withheld, sources }: ReportParts): { released: Released; uncited: number } {
  const keys = new Map(draft.claims.map((claim) => [claim.claim_id, contentKey(claim)]));
  const settled = new Map<string | undefined, Claim | undefined>(
    withheld.map((id) => [keys.get(id), undefined]),
  );
  let uncited = 0;
  for (const { evidence, ...claim } of draft.claims) {
    const key = keys.get(claim.claim_id);
    if (settled.has(key)) continue;
    const citations = cite(evidence, sources);
    if (citations.length === 0) uncited += 1;
    settled.set(key, citations.length > 0 ? { ...claim, citations } : undefined);
  }
  return { released: (id) => settled.get(keys.get(id)), uncited };
}

const contentKey = ({ text, kind, evidence, quoted = false }: DraftClaim): string =>
  JSON.stringify([text, kind, quoted, evidence.toSorted()]);

const uncitedGap = (count: number): Gap => ({
  reason: 'claims_withheld',
  detail: `Statements left out because they cite no sentence of any source: ${count}.`,
});

function pruneSection(section: Section, released: Released): Section {
  const blocks = section.blocks.flatMap((block) => pruneBlock(block, released) ?? []);
  const emptied = blocks.length === 0 && section.blocks.length > 0;
  return emptied ? { ...section, blocks, note: ALL_WITHHELD } : { ...section, blocks };
}

function pruneBlock(block: Block, released: Released): Block | undefined {
  switch (block.type) {
    case 'paragraph':
    case 'list': {
      const claim_ids = releasedIds(block.claim_ids, released);
      return claim_ids.length > 0 ? { ...block, claim_ids } : undefined;
    }
    case 'table': {
      const rows = block.rows.flatMap((row) => {
        const cells = row.map((cell) => pruneCell(cell, released));
        return holdsClaims(row) && !holdsClaims(cells) ? [] : [cells];
      });
      return rows.length > 0 ? { ...block, rows } : undefined;
    }
    case 'timeline': {
      const entries = block.entries.flatMap(({ date, claim_id }) =>
        releasedIds([claim_id], released).map((id) => ({ date, claim_id: id })),
      );
      return entries.length > 0 ? { ...block, entries } : undefined;
    }
    case 'tree':
      return { ...block, branches: pruneBranches(block.branches, released) };
    case 'chart':
      return block.claim_ids.every(released)
        ? { ...block, claim_ids: releasedIds(block.claim_ids, released) }
        : undefined;
    case 'remark':
      return block;
  }
}

const pruneBranches = (all: Branch[], released: Released): Branch[] =>
  all.map(({ cells, branches }) => ({
    cells: cells.map((cell) => pruneCell(cell, released)),
    branches: pruneBranches(branches, released),
  }));

function pruneCell(cell: Cell, released: Released): Cell {
  if (cell.type === 'rating') {
    const rests_on = released(cell.rests_on)?.claim_id;
    return rests_on ? { ...cell, rests_on } : WITHHELD_CELL;
  }
  if (cell.type !== 'claims') return cell;
  const claim_ids = releasedIds(cell.claim_ids, released);
  return claim_ids.length > 0 ? { type: 'claims', claim_ids } : WITHHELD_CELL;
}

const holdsClaims = (row: Cell[]): boolean => row.some(({ type }) => type === 'claims');

const releasedIds = (ids: string[], released: Released): string[] => [
  ...new Set(ids.flatMap((id) => released(id)?.claim_id ?? [])),
];

/** The sources and claims of a block in reading order, each as the cell that would hold it. */
export function mentionsIn(block: Block): Cell[] {
  if (block.type === 'remark') return [];
  if (block.type === 'table') return block.rows.flat();
  if (block.type === 'tree') return block.branches.flatMap(cellsOf);
  if (block.type === 'timeline') {
    return [{ type: 'claims', claim_ids: block.entries.map(({ claim_id }) => claim_id) }];
  }
  const claims: Cell = { type: 'claims', claim_ids: block.claim_ids };
  const source_id = block.type === 'list' ? block.source_id : undefined;
  return source_id === undefined ? [claims] : [{ type: 'source', source_id }, claims];
}

const cellsOf = ({ cells, branches }: Branch): Cell[] => [...cells, ...branches.flatMap(cellsOf)];

function toReportSource({ source_id, tool, snapshot }: SessionSource): ReportSource {
  const { kind, title, url, identifiers, retracted, facts } = snapshot;
  return { source_id, tool, kind, title, url, identifiers, retracted, facts };
}
