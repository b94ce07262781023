import { oneLine, type SessionSource, type StatedClaim, type WithholdReason } from '@warrant/contracts';
import { evidenceId, resolveEvidence, type Evidence } from '../reading/citations.js';
import { givesDosingAdvice } from '../rules/dosing.js';
import { maskContacts } from '../rules/email-addresses.js';
import { findPersonalData } from '../rules/personal-data.js';
import { evidenceIds, isCopyOf, withoutMarks } from './claim-text.js';
import { altersFigures, figuresOf, findQuantity } from './figures.js';
import { groundsOf, type Grounds } from './grounds.js';
import { identifiersIn, type Identifier } from './identifiers.js';
import type { Quantity } from './quantities.js';
import { isRelated } from './relatedness.js';
import { sentenceNaming, sentenceStating } from './uncited-support.js';

export type ClaimCheck = { ok: true; claim: StatedClaim } | { ok: false; reason: WithholdReason };

const MOST_SENTENCES_ADDED = 3;
/** Where a file that lists no authors prints them. */
const BYLINE_LENGTH = 1_000;
const SAYS_RETRACTED = /(?<!\b(?:not|never|no|n['’]t) (?:\w+ )?)\bretract(?:ed|ion)\b/i;
const COUNTS_SOURCES = /^ (?:[a-z-]+ )?(?:studies|trials|sources|papers|reviews|reports|labels)\b/;

/** Everything that code can decide about a claim. One that passes still needs the judge's verdict. */
export function checkClaim(claim: StatedClaim, sources: SessionSource[]): ClaimCheck {
  const resolve = (ids: string[]) => ids.flatMap((id) => resolveEvidence(id, sources) ?? []);
  const written = oneLine(claim.text.toWellFormed().replace(/\p{Bidi_Control}/gu, ''));
  const isVerbatim = isCopyOf(written, groundsOf(resolve(evidenceIds(claim.evidence))).sentences);
  const text = isVerbatim ? maskContacts(written) : withoutMarks(written);

  const ids = evidenceIds(claim.evidence, isVerbatim ? '' : written);
  const cited = resolve(ids);
  if (ids.length === 0) return { ok: false, reason: 'no_citation' };
  if (cited.length < ids.length) return { ok: false, reason: 'unknown_sentence' };

  const support = findSupport(text, groundsOf(cited));
  if (typeof support === 'string') return { ok: false, reason: support };
  const isComputed = support.sources.some(({ snapshot }) => snapshot.kind === 'computation');
  const kind = claim.kind === 'computed' && !isComputed ? 'finding' : claim.kind;
  return { ok: true, claim: { text, kind, evidence: support.cited.map(evidenceId) } };
}

function findSupport(text: string, grounds: Grounds): Grounds | WithholdReason {
  if (findPersonalData(text).length > 0) return 'personal_data';
  const restsOnRetracted = grounds.sources.some(({ snapshot }) => snapshot.retracted);
  if (restsOnRetracted && !SAYS_RETRACTED.test(text)) return 'retracted_source';
  if (isCopyOf(text, grounds.sentences)) return grounds;
  if (givesDosingAdvice(text)) return 'dosing_advice';

  const widened = findParticulars(text, grounds);
  if (typeof widened === 'string') return widened;
  // Judged on what the model cited, so that an added sentence cannot make a stray citation look apt.
  return isRelated(text, grounds) ? widened : 'unrelated_to_source';
}

/** Finds each identifier and number, citing a further sentence of the same source where that supplies one. */
function findParticulars(text: string, cited: Grounds): Grounds | WithholdReason {
  let grounds = cited;
  const tryCiting = (found: Evidence | undefined): boolean => {
    if (!found || grounds.cited.length >= cited.cited.length + MOST_SENTENCES_ADDED) return false;
    grounds = groundsOf([...grounds.cited, found]);
    return true;
  };

  const { identifiers, rest } = identifiersIn(text);
  for (const identifier of identifiers) {
    if (isNamedIn(identifier, grounds)) continue;
    const mayBeImplied = identifier.kind === 'name';
    if (mayBeImplied && tryCiting(sentenceNaming(identifier, text, grounds))) continue;
    if (!identifier.mayBeIn?.(cited.texts)) return 'identifier_not_in_source';
  }

  const figures = figuresOf(rest);
  for (const quantity of figures.quantities.filter((stated) => !countsCitedSources(stated, cited))) {
    const agreement = findQuantity(quantity, figures, grounds.figures);
    if (agreement === 'comparator_differs') return agreement;
    if (agreement === 'absent' && !tryCiting(sentenceStating(quantity, figures, grounds)))
      return 'number_not_in_source';
  }
  return altersFigures(figuresOf(text), cited.figures) ? 'number_not_in_source' : grounds;
}

function isNamedIn({ kind, isIn }: Identifier, { texts, sources }: Grounds): boolean {
  const bylines = sources.flatMap(({ snapshot: { facts, text } }) =>
    kind === 'author' && !facts.authors ? text.slice(0, BYLINE_LENGTH).replace(/\d/g, ' ') : [],
  );
  return [...texts, ...bylines].some(isIn);
}

/** "Two trials found…", citing two sources. */
function countsCitedSources({ value, after }: Quantity, { sources }: Grounds): boolean {
  return Number(value) === sources.length && COUNTS_SOURCES.test(after);
}
