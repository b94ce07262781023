import { anyOf, pattern } from '../pattern.js';
import { mentionsBound } from './comparators.js';
import { numericForm, quantitiesIn, type Quantity } from './quantities.js';
import { COUNT, unitsIn } from './units.js';

/** A text, read for its numbers. */
export interface Figures {
  text: string;
  quantities: Quantity[];
  /** What lends a unit to a bare number: the text itself, or its table's header. */
  legend: string;
}

export type Agreement = 'same' | 'comparator_differs' | 'absent';

const FALL = pattern`\b${anyOf('decreas reduc lower los[st] lose fell fall drop declin less fewer shorter smaller negative inverse down')}`;

export function figuresOf(original: string, headers: string[] = []): Figures {
  const text = numericForm(original);
  return { text, quantities: quantitiesIn(text), legend: [text, ...headers.map(numericForm)].join(' ') };
}

/** Whether the evidence states one of a claim's quantities. */
export function findQuantity(wanted: Quantity, claim: Figures, evidence: Figures[]): Agreement {
  const bounds = evidence.flatMap((figures) =>
    figures.quantities
      .filter((stated) => stated.value === wanted.value)
      .filter((stated) => unitsAgree(wanted, stated, figures) && signsAgree(wanted, claim, stated, figures))
      .map((stated) => comparatorsAgree(wanted, stated, figures)),
  );
  if (bounds.length === 0) return 'absent';
  return bounds.includes(true) ? 'same' : 'comparator_differs';
}

function unitsAgree(wanted: Quantity, stated: Quantity, { legend }: Figures): boolean {
  if (wanted.period && stated.period && wanted.period !== stated.period) return false;
  if (wanted.unit === undefined || wanted.unit === stated.unit) return true;
  if (stated.unit !== undefined && !stated.isUnitBorrowed) return false;
  if (wanted.unit === COUNT || wanted.isUnitBorrowed) return true;
  if (wanted.unit === 'times') return /\b(?:ratio|risk|odds|hr|rr|fold|times)\b/.test(legend);
  if (wanted.unit === 'year' && /\bage/.test(legend)) return true;
  return unitsIn(legend).includes(wanted.unit) || (wanted.unit.length > 3 && legend.includes(wanted.unit));
}

/** A change of -1.4 may be told as "fell by 1.4", and the other way round. */
function signsAgree(wanted: Quantity, claim: Figures, stated: Quantity, evidence: Figures): boolean {
  if (wanted.sign === stated.sign || wanted.sign === 'unclear' || stated.sign === 'unclear') return true;
  return FALL.test(wanted.sign === 'minus' ? evidence.text : claim.text);
}

function comparatorsAgree({ comparator }: Quantity, stated: Quantity, { legend }: Figures): boolean {
  if (comparator === undefined || comparator === stated.comparator) return true;
  if (stated.comparator !== undefined) return false;
  return comparator === 'equal' || stated.isInRange === true || mentionsBound(legend, comparator);
}
