import { anyOf, pattern } from '../pattern.js';
import { isDuration } from './units.js';

export type Comparator = 'above' | 'below' | 'equal';

const MORE = anyOf('more greater higher older longer larger');
const LESS = anyOf('less fewer lower younger shorter smaller');
const OR_EQUAL = '(?: or equal to)?';
const ABOVE = String.raw`>=?|> ?or ?=|>/=|[≥⩾]|\b(?:${MORE} than${OR_EQUAL}|${anyOf('above over exceed(?:s|ed|ing)? in_excess_of at_least minimum_of beyond')})`;
const BELOW = String.raw`<=?|< ?or ?=|</=|[≤⩽]|\b(?:${LESS} than${OR_EQUAL}|${anyOf('below under up_to at_most maximum_of')})`;
/** What may stand between the word and its number: "above an eGFR of 30". */
const MEASURED = String.raw`(?:(?<=above|below|under|over) (?:an? |the )?(?:[a-z][a-z\d]* of|egfr|age|bmi|ph|hba1c|grade|stage))?`;

const LEADING = pattern`(\b(?:not?|never) (?:be |to )?)?(?:(${ABOVE})|(${BELOW})|\bp ?=)${MEASURED} ?[$€£]?$`;
const TRAILING = pattern`^(?: of age| old)? (?:or|and) (?:(${MORE}|above|over)|${LESS}|below|under)\b(?! than| \d|(?<=and \w+) (?!w|in|ha|are)[a-z])`;
const AGE_BEFORE = pattern`\b${anyOf('aged? patients adults those people women men children')} over $`;

/** How the words around a number bound it. `after` starts past the number's unit. */
export function readComparator(before: string, after: string, unit?: string): Comparator | undefined {
  const [words, negated, above, below] = LEADING.exec(before) ?? [];
  if (words === undefined) {
    const trailing = TRAILING.exec(after);
    return trailing ? (trailing[1] ? 'above' : 'below') : undefined;
  }
  const isTimeSpan =
    above === 'over' &&
    isDuration(unit) &&
    !/^ (?:of age|old)/.test(after) &&
    !(unit === 'year' && AGE_BEFORE.test(before));
  if (isTimeSpan) return undefined;
  if (!above && !below) return 'equal';
  return Boolean(above) === Boolean(negated) ? 'below' : 'above';
}

const LOOSE_BOUND = {
  above: pattern`${ABOVE}|\b(?:minimum|threshold|cut-?off|from|after|between|range)`,
  below: pattern`${BELOW}|\b(?:max|limit|threshold|cut-?off|within|before|until|between|range)`,
};

/** Whether a sentence speaks of such a bound somewhere, as "the maximum dose is 40 mg" does. */
export function mentionsBound(text: string, comparator: 'above' | 'below'): boolean {
  return LOOSE_BOUND[comparator].test(text);
}
