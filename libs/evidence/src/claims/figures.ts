import { anyOf, pattern } from '../pattern.js';
import { mentionsBound } from './comparators.js';
import { numericForm, quantitiesIn, wordingOf, type Quantity } from './quantities.js';
import { COUNT, isDuration, LABEL, namesUnit } from './units.js';

/** A text, read for its numbers. */
export interface Figures {
  text: string;
  wording: string;
  quantities: Quantity[];
  /** The heading, stem or table header that the text stands under. */
  header: string;
}

export type Agreement = 'same' | 'comparator_differs' | 'absent';

const SHORTEST_WORDING = 4;
const RATIO = /\b(?:ratios?|risk|odds|a?hr|a?rr|aor|fold|times)\b|[(,;] ?or\b/;
const FOLLOWS_ANOTHER = pattern`(?:\b${anyOf('ci interval range iqr sd se vs versus and or to')}\b|±|\+/-|\d[/,])[^a-z\d]{0,4}$`;
const ABSOLUTE = /\b(?:absolute|risk difference)\b[^\d]*$/;
const FALL = pattern`\b${anyOf('decreas reduc lower los[st] lose fell fall drop declin less fewer shorter smaller negative inverse down')}`;

export function figuresOf(original: string, headers: string[] = []): Figures {
  const text = numericForm(original);
  return {
    text,
    wording: wordingOf(text),
    quantities: quantitiesIn(text),
    header: numericForm(headers.join('; ')),
  };
}

/** The quantities in one text that are the claim's, comparator aside. */
export function sameAmounts(wanted: Quantity, claim: Figures, evidence: Figures): Quantity[] {
  return evidence.quantities.filter(
    (stated) =>
      isSameValue(wanted, stated) &&
      unitsAgree(wanted, stated, evidence) &&
      signsAgree(wanted, claim, stated, evidence),
  );
}

/** Whether the evidence states one of a claim's quantities. */
export function findQuantity(wanted: Quantity, claim: Figures, evidence: Figures[]): Agreement {
  const bounds = evidence.flatMap((figures) =>
    sameAmounts(wanted, claim, figures).map((stated) => comparatorsAgree(wanted, stated, figures)),
  );
  if (bounds.length === 0) return evidence.some((figures) => endsAName(wanted, figures)) ? 'same' : 'absent';
  return bounds.includes(true) ? 'same' : 'comparator_differs';
}

/** Whether a claim keeps a sentence's wording but changes or moves its numbers. */
export function altersFigures(claim: Figures, evidence: Figures[]): boolean {
  const holds = (outer: Figures, inner: Figures) =>
    (inner.wording.match(/[a-z]{2,}/g)?.length ?? 0) >= SHORTEST_WORDING &&
    outer.wording.includes(inner.wording);
  const kept = evidence.flatMap((figures) => {
    if (figures.quantities.length === 0 || claim.quantities.length === 0) return [];
    if (holds(figures, claim)) return keepsOrder(claim.quantities, figures.quantities);
    return holds(claim, figures) ? keepsOrder(claim.quantities, figures.quantities) : [];
  });
  return kept.length > 0 && !kept.includes(true);
}

/** Whether the shorter list of values runs unbroken through the longer. */
function keepsOrder(wanted: Quantity[], stated: Quantity[]): boolean {
  const spare = stated.length - wanted.length;
  const shifts = Array.from({ length: Math.abs(spare) + 1 }, (_, shift) => shift * Math.sign(spare));
  return shifts.some((shift) =>
    wanted.every((quantity, index) => {
      const other = stated[index + shift];
      return !other || isSameValue(quantity, other);
    }),
  );
}

/**
 * A percentage from 10 to 99 may drop its decimals. Nothing else may be rounded: that would change a dose,
 * a ratio near 1, a p value or a bound, and make "all" of 99.6%.
 */
function isSameValue(wanted: Quantity, stated: Quantity): boolean {
  if (wanted.value === stated.value) return true;
  const mayBeRounded = wanted.unit === '%' && /^\d\d$/.test(wanted.value) && !wanted.comparator;
  return mayBeRounded && Math.round(Number(stated.value)) === Number(wanted.value);
}

/** The 2 of "interleukin-2" is the 2 of "IL2". */
function endsAName({ unit, value }: Quantity, { text }: Figures): boolean {
  return unit === LABEL && (text.match(/(?<=[a-z])\d+/g)?.some((digits) => digits === value) ?? false);
}

function unitsAgree(wanted: Quantity, stated: Quantity, evidence: Figures): boolean {
  const { unit, period } = wanted;
  if (period && stated.period && period !== stated.period) return false;
  if (unit === undefined || unit === LABEL || unit === stated.unit) return true;
  // An absolute difference between percentages is in points, however the source writes it.
  if (unit === 'points' && stated.unit === '%') return ABSOLUTE.test(stated.before);
  if (stated.unit !== undefined && !stated.isUnitBorrowed) return false;
  return unit === COUNT || wanted.isUnitBorrowed === true || isUnitImplied(unit, stated, evidence);
}

/** Whether a bare number has the unit all the same, from its header or from the number it qualifies. */
function isUnitImplied(unit: string, stated: Quantity, { text, header, quantities }: Figures): boolean {
  if (unit === 'times') return RATIO.test(`${stated.before} ${header}`);
  if (unit === 'year' && /\bage/.test(`${stated.before} ${header}`)) return true;
  if (namesUnit(header, unit) || namesUnit(text, unit)) return true;
  const qualifiesAnother = stated.isInRange === true || FOLLOWS_ANOTHER.test(stated.before);
  return qualifiesAnother && quantities.some((other) => other.unit === unit);
}

/** A change of -1.4 may be told as "fell by 1.4", and the other way round. */
function signsAgree(wanted: Quantity, claim: Figures, stated: Quantity, evidence: Figures): boolean {
  if (wanted.sign === stated.sign || wanted.sign === 'unclear' || stated.sign === 'unclear') return true;
  return FALL.test(wanted.sign === 'minus' ? evidence.text : claim.text);
}

function comparatorsAgree(
  { comparator, before, unit }: Quantity,
  stated: Quantity,
  { text, header }: Figures,
): boolean {
  if (comparator === undefined || comparator === stated.comparator) return true;
  if (stated.comparator !== undefined) return false;
  const isWholePeriod = before.endsWith('up to ') && isDuration(unit);
  return (
    comparator === 'equal' ||
    isWholePeriod ||
    stated.isInRange === true ||
    mentionsBound(`${text} ${header}`, comparator)
  );
}
