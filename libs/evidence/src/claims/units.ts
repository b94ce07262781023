import { anyOf, everywhere, pattern } from '../pattern.js';

/** Each unit, with the ways of writing it. */
const SPELLINGS = Object.entries({
  points: 'percentage[_-]points? points?',
  '%': '% per_?cent(?:age)?',
  times: 'fold times',
  mmhg: 'mm_?hg',
  ng: 'ng nanograms?',
  pg: 'pg picograms?',
  mcg: 'mcg [μu]g micro_?g(?:rams?)?',
  mg: 'mg milligrams?',
  kg: 'kgs? kilograms?',
  g: 'g gm grams?',
  lb: 'lbs? pounds?',
  mcl: '[μu]l microl(?:it(?:er|re)s?)?',
  ml: 'ml millilit(?:er|re)s?',
  dl: 'dl decilit(?:er|re)s?',
  l: 'l lit(?:er|re)s?',
  mmol: 'mmol millimoles?',
  mcmol: '[μu]mol micromol(?:es?)?',
  nmol: 'nmol',
  pmol: 'pmol',
  meq: 'meq',
  iu: 'iu u (?:international_)?units?',
  kcal: 'kcal',
  gy: 'gy',
  m2: String.raw`m\^?2 m\(2\)`,
  nm: 'nm',
  mcm: '[μu]m microm',
  mm: 'mm millimet(?:er|re)s?',
  cm: 'cm centimet(?:er|re)s?',
  km: 'km',
  m: 'm met(?:er|re)s?',
  ms: 'ms milliseconds?',
  second: 'sec seconds?',
  minute: 'mins? minutes?',
  hour: 'h hrs? hours?',
  day: 'd days?',
  week: 'wks? weeks?',
  month: 'mos? months?',
  year: 'y yrs? years?',
  celsius: '°_?c degrees_c(?:elsius)?',
  fahrenheit: '°_?f degrees_f(?:ahrenheit)?',
}).map(([unit, spellings]) => ({ unit, source: anyOf(spellings), whole: pattern`^${anyOf(spellings)}$` }));

const UNIT = `(?:${SPELLINGS.map(({ source }) => source).join('|')})(?![a-z\\d])`;
const COMPOUND = String.raw`${UNIT}(?:(?: ?/ ?| per )${UNIT}){0,3}`;
const LEADING_UNIT = pattern`^[ -]?(${COMPOUND})(?: (?:(?:a|each|every) (day|week|month)|(dai|week|month)ly)\b)?`;
const ANY_UNIT = everywhere(pattern`(?:(?<![a-z'])|(?=%))${COMPOUND}`);
const COUNTED = pattern`^ ${anyOf(`patients? participants? subjects? people persons women men children adults infants
  deaths? cases? events? trials studies reports mice rats`)}\b(?!-)`;
const PERIODS = ['day', 'week', 'month', 'year'];

export const COUNT = 'count';
export const CURRENCIES: Record<string, string> = { $: 'dollar', '€': 'euro', '£': 'sterling' };

export interface Measure {
  unit?: string;
  /** The "day" of "mg/day" or "mg daily". It is often left unsaid, so it is kept apart. */
  period?: string;
}

/** The unit that a number's following text opens with, and how many characters it takes. */
export function readUnit(after: string): Measure & { length: number } {
  const match = LEADING_UNIT.exec(after);
  if (!match) return { length: 0, ...(COUNTED.test(after) && { unit: COUNT }) };
  const [whole, compound = '', every, adverb] = match;
  return { period: every ?? adverb?.replace('dai', 'day'), ...measureOf(compound), length: whole.length };
}

/** Every unit that a text mentions, with a number or without, as a table's header does. */
export function unitsIn(text: string): string[] {
  return (text.match(ANY_UNIT) ?? []).flatMap((compound) => measureOf(compound).unit ?? []);
}

function measureOf(compound: string): Measure {
  const parts = compound
    .split(/ ?\/ ?| per (?!cent)/)
    .map((part) => SPELLINGS.find(({ whole }) => whole.test(part))?.unit ?? part);
  const period = parts.length > 1 && PERIODS.includes(parts.at(-1) ?? '') ? parts.pop() : undefined;
  return { unit: parts.join('/'), ...(period && { period }) };
}
