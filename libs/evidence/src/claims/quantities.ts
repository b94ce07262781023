import { oneLine } from '@warrant/contracts';
import { anyOf, everywhere, pattern } from '../pattern.js';
import { fold, spacedWords } from '../words/plain-text.js';
import { readComparator, type Comparator } from './comparators.js';
import { inDigits, KIND } from './number-words.js';
import { COUNT, CURRENCIES, LABEL, readUnit, type Measure } from './units.js';

export interface Quantity extends Measure {
  /** The digits, without sign, grouping or idle zeros. */
  value: string;
  /** `unclear` where a dash may as well mark a range: "0.5 -0.9". */
  sign: 'plus' | 'minus' | 'unclear';
  comparator?: Comparator;
  /** The unit is a neighbour's, as 12 has it in "12 to 15 mg". */
  isUnitBorrowed?: boolean;
  isInRange?: boolean;
  /** The text on either side of the digits. */
  before: string;
  after: string;
}

/** "[9]" and "[2,5-7]", but not the deviation in "45 [12]". */
export const REFERENCE_MARK = /(?<![\d%] ?) ?\[\d{1,3}(?: ?[,–-] ?\d{1,3}){0,12}\]/g;

/** Digits that follow a letter belong to a name ("p53", "IL-6"), and names are checked as identifiers. */
const NUMBER =
  /(?<![a-z\d]|\d\.)(?:\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![).%\]])\.\d+)(?:e[-+]?\d+\b)?/g;
const JOINS_RANGE = /^ ?(?:-|to|and) ?$/;
const JOINS_LIST = pattern`^-?,? ?${anyOf(String.raw`- to and or vs\.? versus ± \+/- /`)}? ?$`;
const KIND_BEFORE = pattern`\b(${KIND})s?:?[ -]?$`;
const GLUED_KIND = everywhere(pattern`\b(${KIND})(?=\d)`);
const REACH = 50;

/** Text in the one spelling that quantities are read from. */
export function numericForm(text: string): string {
  const plain = oneLine(fold(text.replace(/(?<=\d)(?=[⁰¹²³⁴-⁹⁻])/g, '^')))
    .replace(REFERENCE_MARK, '')
    .replace(/\[ ?see [^[\]]{0,300}\]/g, '')
    .replace(/[‐-―−]/g, '-')
    .replace(/(?<=\d)[·∙⋅](?=\d)/g, '.')
    .replace(/\bminus (?=\d)/g, '-')
    .replace(/(?<![\d.,] ?|[a-z-])\d{1,3}(?: \d{3})+(?![\d%]|\.\d)/g, (grouped) =>
      grouped.replaceAll(' ', ','),
    )
    .replace(/\bt([12])dm?\b/g, 'type $1 diabetes')
    .replace(GLUED_KIND, '$1 ');
  return inDigits(plain);
}

/** The numbers of a text in `numericForm`, each with its sign, unit and comparator. */
export function quantitiesIn(text: string): Quantity[] {
  const found = [...text.matchAll(NUMBER)].map(({ 0: digits, index: start }) => {
    const before = text.slice(Math.max(0, start - REACH), start);
    const digitsEnd = start + digits.length;
    const after = text.slice(digitsEnd, digitsEnd + REACH);
    const { length, ...measure } = readUnit(after);
    const end = digitsEnd + length;
    const sign = signOf(before);
    const lead = sign === 'minus' ? before.slice(0, -1) : before;
    const quantity: Quantity = {
      value: canonical(digits),
      sign,
      before,
      after,
      ...measure,
      unit:
        CURRENCIES[before.slice(-1)] ??
        KIND_BEFORE.exec(before)?.[1] ??
        measure.unit ??
        (/[a-z]-$|name\/$/.test(before) && sign === 'plus' ? LABEL : undefined),
      comparator: readComparator(lead, text.slice(end, end + REACH), measure.unit),
    };
    return { quantity, start: start - (before.length - lead.length), end };
  });

  found.reduceRight<(typeof found)[number] | undefined>((next, current) => {
    if (next) shareUnit(current.quantity, text.slice(current.end, next.start), next.quantity);
    return current;
  }, undefined);
  return found.map(({ quantity }) => quantity);
}

/** A text in `numericForm` with each number blanked, and without its punctuation. */
export function wordingOf(text: string): string {
  return spacedWords(text.replace(NUMBER, ' 0 '));
}

function shareUnit(first: Quantity, between: string, second: Quantity): void {
  if (JOINS_RANGE.test(between)) first.isInRange = second.isInRange = true;
  if (first.unit !== undefined || second.unit === undefined || second.unit === COUNT) return;
  if (JOINS_LIST.test(between)) Object.assign(first, { unit: second.unit, isUnitBorrowed: true });
}

function signOf(before: string): Quantity['sign'] {
  if (/[\d%] -$/.test(before)) return 'unclear';
  return /(?:^|[ ([=,:;|<>≤≥~]|\d-|\bto)-$/.test(before) ? 'minus' : 'plus';
}

function canonical(digits: string): string {
  const plain = digits.replaceAll(',', '');
  return plain.length > 15 ? plain : String(Number(plain));
}
