import type { SessionSource, StatedClaim } from '@warrant/contracts';
import { closestPassages, resolveEvidence, withContext } from '@warrant/evidence';
import { quote } from '../../cells.js';
import type { Material } from '../../material.js';
import type { Entry } from '../../worker.js';

/** The share of a line's words, the rarer counting for more, that a passage must hold to be worth showing beside it. */
const LEAST_SHARED = 0.4;

export function closestPassage(text: string, sources: SessionSource[]): Entry | undefined {
  return closestPassages(text, sources)
    .filter(({ shared }) => shared >= LEAST_SHARED)
    .flatMap(({ source, sentence }) => quote(source, withContext(source.snapshot, sentence)) ?? [])[0];
}

/** The very sentences that a claim cites, so that the reader need not take a model's word for them. */
export function passagesBehind(claim: StatedClaim | null, { sources }: Material): Entry[] {
  const cited = [...new Set(claim?.evidence)].slice(0, 3).flatMap((id) => resolveEvidence(id, sources) ?? []);
  const withOthers = new Set(
    cited.flatMap(({ source, sentence }) => withContext(source.snapshot, sentence).slice(0, -1)),
  );
  return cited.flatMap(({ source, sentence }) =>
    withOthers.has(sentence) ? [] : (quote(source, withContext(source.snapshot, sentence)) ?? []),
  );
}
