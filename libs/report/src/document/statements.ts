import type { Block, Cell, Chart, Claim, Place, Report, ReportSource } from '@warrant/contracts';
import type { BlockContent } from 'mdast';
import { referencedIn } from '../referenced.js';
import { STALE_MARK, staleClaims } from '../wording/freshness.js';
import { joinPresent } from '../wording/phrases.js';
import { isOwnWording, quotedShape } from '../wording/quoted-shape.js';
import { placesText, sourceTag } from '../wording/source.js';
import { emphasis, list, mark, paragraph, spaced, strong, table, type Inline } from './nodes.js';

type Numbered<T> = T & { number: number };

const KIND_MARKS: Record<Claim['kind'], Inline[]> = {
  finding: [],
  inference: [emphasis('Inference:')],
  computed: [emphasis('Computed:')],
};

export const referenceAnchor = (number: number): string => `reference_${number}`;

/** Both count from 1: the claim in the report, and the citation in the claim. */
export const sentenceAnchor = (claim: number, citation: number): string => `sentence_${claim}_${citation}`;

/** Writes one report's claims with their reference numbers. */
export class Statements {
  private readonly claims: Map<string, Numbered<Claim>>;
  private readonly sources: Map<string, ReportSource>;
  private readonly numbers: Map<string, number>;
  private readonly charts: Block[];
  private readonly stale: Set<string>;

  constructor(report: Report) {
    this.stale = staleClaims(report);
    this.charts = report.sections.flatMap(({ blocks }) => blocks.filter(({ type }) => type === 'chart'));
    this.claims = new Map(
      report.claims.map((claim, index) => [claim.claim_id, { ...claim, number: index + 1 }]),
    );
    this.sources = new Map(report.sources.map((source) => [source.source_id, source]));
    this.numbers = new Map(referencedIn(report).map(({ source_id }, index) => [source_id, index + 1]));
  }

  numberOf(sourceId: string): number | undefined {
    return this.numbers.get(sourceId);
  }

  readonly isReferenced = (sourceId: string): boolean => this.numbers.has(sourceId);

  source(sourceId: string): ReportSource | undefined {
    return this.sources.get(sourceId);
  }

  /** What a cell holds, if it is nothing but values from one source: a tool's figures, or a registry's fields. */
  valuesIn(cell: Cell | undefined): { text: string; source_id?: string } | undefined {
    const claims = cell?.type === 'claims' ? cell.claim_ids.flatMap((id) => this.claims.get(id) ?? []) : [];
    const [first] = claims;
    if (!first || (!claims.every(({ bare }) => bare) && !(claims.length === 1 && isOwnWording(first))))
      return undefined;
    return { text: claims.map(({ text }) => text).join('; '), source_id: first.citations[0]?.source_id };
  }

  isStale(cell: Cell | undefined): boolean {
    return cell?.type === 'claims' && cell.claim_ids.some((id) => this.stale.has(id));
  }

  figureNumber(chart: Chart): number {
    return this.charts.indexOf(chart) + 1;
  }

  /** The marks of claims that are not written out here. One claim's lead to its sentences. */
  marksOf(claimIds: string[]): Inline[] {
    const claims = claimIds.flatMap((id) => this.claims.get(id) ?? []);
    const only = claims.length === 1 ? claims[0] : undefined;
    return this.marks(
      claims.flatMap(({ citations }) => citations),
      only?.quoted ? undefined : only?.number,
    );
  }

  /** A quotation says what kind of source it is from, unless it stands on that source's card. */
  write(claimId: string, { onCard = false } = {}): Inline[] {
    const claim = this.claims.get(claimId);
    return claim
      ? this.attributed(claim, claim.quoted ? claim.text.replaceAll('\n', ' • ') : claim.text, onCard)
      : [];
  }

  /** As an item of a list, where a quoted list or table has room to keep its shape. */
  item(claimId: string, { onCard }: { onCard: boolean }): BlockContent[] {
    const claim = this.claims.get(claimId);
    if (!claim?.quoted || !claim.text.includes('\n')) return [paragraph(this.write(claimId, { onCard }))];
    const shape = quotedShape(claim.text);
    return [
      paragraph(this.attributed(claim, shape.lead, onCard)),
      'lines' in shape
        ? list(shape.lines.map((line) => [paragraph([`“${line}”`])]))
        : table(
            shape.header,
            shape.rows.map((row) => row.map((cell) => [cell])),
          ),
    ];
  }

  /**
   * One mark a source, as `[2]` or `[2, p. 4; p. 5]`. A claim's marks lead to its supporting sentences.
   * Any other mark, such as one beside the sentence itself, leads to the reference.
   */
  marks(citations: (Place & { source_id: string })[], claimNumber?: number): Inline[] {
    const bySource = new Map<string, { first: number; places: Place[] }>();
    citations.forEach((citation, index) => {
      const cited = bySource.get(citation.source_id) ?? { first: index + 1, places: [] };
      cited.places.push(citation);
      bySource.set(citation.source_id, cited);
    });
    return spaced(
      [...bySource]
        .sort(([one], [other]) => (this.numberOf(one) ?? 0) - (this.numberOf(other) ?? 0))
        .map(([sourceId, { first, places }]) => {
          const [source, number] = [this.source(sourceId), this.numberOf(sourceId)];
          if (!source || !number) return [];
          const text = joinPresent(', ', [
            String(number),
            placesText(places),
            source.retracted === true && 'retracted',
          ]);
          return [mark(text, claimNumber ? sentenceAnchor(claimNumber, first) : referenceAnchor(number))];
        }),
    );
  }

  private attributed(claim: Numbered<Claim>, text: string | undefined, onCard: boolean): Inline[] {
    if (isOwnWording(claim) && text) return spaced([[text], this.marks(claim.citations)]);
    const source = this.source(claim.citations[0]?.source_id ?? '');
    const tag = claim.quoted && !onCard && source ? sourceTag(source) : '';
    return spaced([
      this.stale.has(claim.claim_id) ? [strong(STALE_MARK)] : [],
      KIND_MARKS[claim.kind],
      [text === undefined ? 'From a table' : claim.quoted ? `“${text}”` : text.trim()],
      tag ? [emphasis(`(${tag})`)] : [],
      this.marks(claim.citations, claim.quoted ? undefined : claim.number),
    ]);
  }
}
