import type { SessionSource, StatedClaim, WithholdReason } from '@warrant/contracts';
import { evidenceId, resolveEvidence, type Evidence } from '../reading/citations.js';
import { isCitable, sentencesOf } from '../reading/sentences.js';
import { givesDosingAdvice } from '../rules/dosing.js';
import { findPersonalData } from '../rules/personal-data.js';
import { oneLine } from '../words/plain-text.js';
import { figuresOf, findQuantity } from './figures.js';
import { Grounds, sentenceFigures } from './grounds.js';
import { identifiersIn } from './identifiers.js';
import { isRelated, sharedSubstance } from './relatedness.js';

export type ClaimCheck = { ok: true; claim: StatedClaim } | { ok: false; reason: WithholdReason };

export function checkClaim(claim: StatedClaim, sources: SessionSource[]): ClaimCheck {
  const text = oneLine(claim.text.replace(/ ?\[S\d+\.\d+\]/g, ''));
  const ids = [...new Set(claim.evidence.map((id) => id.replace(/[[\] ]/g, '')))];
  if (ids.length === 0) return { ok: false, reason: 'no_citation' };
  const cited = ids.flatMap((id) => resolveEvidence(id, sources) ?? []);
  if (cited.length < ids.length) return { ok: false, reason: 'unknown_sentence' };
  const grounds = new Grounds(cited);
  if (findPersonalData(text).length > 0) return { ok: false, reason: 'personal_data' };
  if (grounds.sources.some(({ snapshot }) => snapshot.retracted) && !/retract/i.test(text)) return { ok: false, reason: 'retracted_source' };
  const kind = claim.kind === 'computed' && !grounds.sources.some(({ snapshot }) => snapshot.kind === 'computation') ? 'finding' : claim.kind;
  if (!grounds.sentences.some((sentence) => oneLine(sentence) === text)) {
    if (givesDosingAdvice(text)) return { ok: false, reason: 'dosing_advice' };
    const others = (): Evidence[] => grounds.sources.flatMap((source) => sentencesOf(source.snapshot).filter(isCitable).map((sentence) => ({ source, sentence })));
    const { identifiers, rest } = identifiersIn(text);
    if (!identifiers.every(({ isIn }) => grounds.texts.some(isIn))) return { ok: false, reason: 'identifier_not_in_source' };
    const figures = figuresOf(rest);
    for (const quantity of figures.quantities) {
      const found = findQuantity(quantity, figures, grounds.figures);
      if (found === 'comparator_differs') return { ok: false, reason: found };
      if (found === 'same') continue;
      const other = others().find((item) => findQuantity(quantity, figures, [sentenceFigures(item)]) === 'same' && sharedSubstance(text, item) > 1);
      if (!other) return { ok: false, reason: 'number_not_in_source' };
      cited.push(other);
    }
    if (!isRelated(text, grounds)) return { ok: false, reason: 'unrelated_to_source' };
  }
  return { ok: true, claim: { text, kind, evidence: cited.map(evidenceId) } };
}
