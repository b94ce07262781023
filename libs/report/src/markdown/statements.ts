import type { Citation, Claim, Report, ReportSource } from '@warrant/contracts';
import { joinPresent } from '../wording/phrases.js';
import { placeText, sourceTag } from '../wording/source.js';
import { bracketed, emphasis, spaced, type Inline } from './nodes.js';

const KIND_MARKS: Record<Claim['kind'], Inline[]> = {
  finding: [],
  inference: [emphasis('Inference:')],
  computed: [emphasis('Computed:')],
};

/** Writes one report's claims with their reference numbers. */
export class Statements {
  private readonly claims: Map<string, Claim>;
  private readonly sources: Map<string, ReportSource & { number: number }>;

  constructor(report: Report) {
    this.claims = new Map(report.claims.map((claim) => [claim.claim_id, claim]));
    this.sources = new Map(
      report.sources.map((source, index) => [source.source_id, { ...source, number: index + 1 }]),
    );
  }

  source(sourceId: string): ReportSource | undefined {
    return this.sources.get(sourceId);
  }

  /** A quotation says what kind of source it is from, unless it stands on that source's card. */
  write(claimId: string, { onCard = false } = {}): Inline[] {
    const claim = this.claims.get(claimId);
    if (!claim) return [];
    const source = this.source(claim.citations[0]?.source_id ?? '');
    const tag = claim.quoted && !onCard && source ? sourceTag(source) : '';
    return spaced([
      KIND_MARKS[claim.kind],
      [claim.quoted ? `“${claim.text.replaceAll('\n', ' • ')}”` : claim.text.trim()],
      tag ? [emphasis(`(${tag})`)] : [],
      this.marks(claim.citations),
    ]);
  }

  /** One mark a source, as `[2]` or `[2, p. 4; p. 5]`. */
  marks(citations: Omit<Citation, 'quote' | 'start' | 'end'>[]): Inline[] {
    const places = new Map<string, Set<string>>();
    for (const citation of citations) {
      places.set(
        citation.source_id,
        (places.get(citation.source_id) ?? new Set<string>()).add(placeText(citation)),
      );
    }
    return spaced(
      [...places].map(([sourceId, where]) => {
        const source = this.sources.get(sourceId);
        if (!source) return [];
        const parts = [
          String(source.number),
          joinPresent('; ', [...where]),
          source.retracted === true && 'retracted',
        ];
        return [bracketed(joinPresent(', ', parts))];
      }),
    );
  }
}
