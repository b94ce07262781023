import type { DraftClaim, SessionSource } from '@warrant/contracts';
import { inContext, resolveEvidence } from '../reading/citations.js';
import { isCitable, sentencesOf, type Sentence } from '../reading/sentences.js';
import { inert, sectionLine, sentenceLine, sourceLine } from './lines.js';

/** What the judge sees: each claim with its cited sentences, and unnumbered, the sentences around them. */
export function packClaims(claims: DraftClaim[], sources: SessionSource[]): string {
  return claims.map((claim) => claimLines(claim, sources).join('\n')).join('\n\n');
}

function claimLines({ claim_id, text, kind, evidence }: DraftClaim, sources: SessionSource[]): string[] {
  const cited = inContext(evidence.flatMap((id) => resolveEvidence(id, sources) ?? []));
  const citedSentences = new Set(cited.map(({ sentence }) => sentence));
  const bySource = [...new Set(cited.map(({ source }) => source))].flatMap((source) => {
    const own = cited.filter((item) => item.source === source).map(({ sentence }) => sentence);
    const shown = [...new Set([...own, ...own.flatMap((sentence) => neighbours(source, sentence))])].sort(
      (first, second) => first.number - second.number,
    );
    const lines = shown.flatMap((sentence, index) => [
      ...(sentence.section.join() === (shown[index - 1]?.section.join() ?? '')
        ? []
        : [sectionLine(sentence.section)]),
      citedSentences.has(sentence)
        ? sentenceLine({ source, sentence })
        : `Context, not cited: ${inert(sentence.text)}`,
    ]);
    return [sourceLine(source), ...lines];
  });
  return [`[${claim_id}] ${inert(text)}`, `Kind: ${kind}`, ...bySource];
}

function neighbours({ snapshot }: SessionSource, { number }: Sentence): Sentence[] {
  const sentences = sentencesOf(snapshot);
  const isBody = (sentence: Sentence) => isCitable(sentence) && sentence.role !== 'heading';
  const before = sentences.slice(Math.max(0, number - 3), number - 1).findLast(isBody);
  const after = sentences.slice(number, number + 2).find(isBody);
  return [before, after].filter((sentence) => sentence !== undefined);
}
