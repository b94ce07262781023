import type { Evidence } from '../reading/citations.js';
import { sentencesOf } from '../reading/sentences.js';
import { closestSentences } from '../words/source-terms.js';
import { terms } from '../words/terms.js';
import { findQuantity, sameAmounts, type Figures } from './figures.js';
import { sentenceFigures, type Grounds } from './grounds.js';
import type { Identifier } from './identifiers.js';
import { wordingOf, type Quantity } from './quantities.js';
import { substanceOf } from './relatedness.js';
import { COUNT, isUnit } from './units.js';

const CANDIDATES_PER_SOURCE = 40;
/** Past this many sentences a source is no abstract, and almost any small number is somewhere in it. */
const LONG_SOURCE = 40;
const NEARBY_SENTENCES = 3;

/** A sentence of a cited source that holds a name which the cited sentences only imply. */
export function sentenceNaming(
  identifier: Identifier,
  claim: string,
  grounds: Grounds,
): Evidence | undefined {
  return candidates(claim, grounds).find(({ sentence }) => identifier.isIn(sentence.text));
}

/** A sentence of a cited source that states the quantity, and plausibly of the same thing as the claim. */
export function sentenceStating(wanted: Quantity, claim: Figures, grounds: Grounds): Evidence | undefined {
  const rivals = rivalsOf(wanted, claim, grounds);
  if (rivals.some((rival) => slotOf(rival) === slotOf(wanted))) return undefined;
  // Any result holds several counts and bare numbers, so only a measure or a bound has true rivals.
  const isMeasure = wanted.comparator !== undefined || (wanted.unit !== undefined && wanted.unit !== COUNT);
  const isContested = isMeasure && rivals.length > 0;
  const around = new Set(wordsAround(wanted));
  return candidates(claim.text, grounds).find((candidate) => {
    const figures = sentenceFigures(candidate);
    if (findQuantity(wanted, claim, [figures]) !== 'same') return false;
    const shared = sameAmounts(wanted, claim, figures)
      .flatMap(wordsAround)
      .filter((word) => around.has(word));
    if (!isContested && isClose(candidate, grounds)) return shared.length > 0 || isYear(wanted);
    const title = new Set(terms(candidate.source.snapshot.title));
    return substanceOf(shared).filter((word) => !title.has(word)).length >= 2;
  });
}

function candidates(claim: string, { sources }: Grounds): Evidence[] {
  return sources.flatMap((source) =>
    closestSentences(source.snapshot, claim)
      .slice(0, CANDIDATES_PER_SOURCE)
      .map((sentence) => ({ source, sentence })),
  );
}

function isClose({ source, sentence }: Evidence, { cited }: Grounds): boolean {
  return (
    sentencesOf(source.snapshot).length <= LONG_SOURCE ||
    cited.some(
      (item) =>
        item.source === source && Math.abs(item.sentence.number - sentence.number) <= NEARBY_SENTENCES,
    )
  );
}

function isYear({ value, unit }: Quantity): boolean {
  return unit === undefined && /^(?:19|20)\d\d$/.test(value);
}

function wordsAround({ before, after }: Quantity): string[] {
  const words = (text: string) => terms(text).filter((term) => /^\p{L}/u.test(term) && !isUnit(term));
  return [...words(before).slice(-4), ...words(after).slice(0, 4)];
}

/** The cited quantities that the claim passes over and that its own may be a wrong copy of. */
function rivalsOf({ unit, comparator }: Quantity, claim: Figures, { cited }: Grounds): Quantity[] {
  const claimed = new Set(claim.quantities.map(({ value }) => value));
  return cited
    .flatMap((item) => sentenceFigures(item).quantities)
    .filter((stated) => !claimed.has(stated.value))
    .filter(
      (stated) =>
        stated.unit === unit || (unit === undefined && comparator && stated.comparator === comparator),
    );
}

/** A number that stands between the very words that another stood between is wrong, wherever else it occurs. */
function slotOf({ before, after }: Quantity): string {
  const words = (text: string) => wordingOf(text).trim().split(' ');
  return [...words(before).slice(-2), words(after)[0]].join(' ');
}
