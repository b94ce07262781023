import { anyOf, everywhere, pattern } from '../pattern.js';
import { KIND } from './number-words.js';

/** Each unit, with the ways of writing it. */
const SPELLINGS = Object.entries({
  confidence: String.raw`%_?[(\[]?(?:cis?|cri|confidence|credible)`,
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

const UNIT = `(?:${SPELLINGS.map(({ source }) => source).join('|')})(?:(?<=%)|(?![a-z\\d]))`;
const COMPOUND = String.raw`${UNIT}(?:(?: ?/ ?| per )${UNIT}){0,3}`;
const LEADING_UNIT = pattern`^[ -]?(${COMPOUND})(?: (?:(?:a|each|every) (day|week|month)|(dai|week|month)ly)\b)?`;
const FREE_UNIT = everywhere(pattern`(?<![a-z'/]|\d[ -]?)(?:${COMPOUND}|${KIND}\b(?![ -]?\d))`);
const COUNTED = pattern`^ ?[(\[]\d[\d.]{0,5} ?%[)\]]|^ ${anyOf(`patients? participants? subjects? people persons women men children adults infants
  deaths? cases? events? trials studies reports mice rats hospitals cent(?:er|re)s sites countries`)}\b(?!-)`;
const PERIODS = ['day', 'week', 'month', 'year'];

export const COUNT = 'count';
/** A number that measures nothing: a year of publication, a version, the 6 of "interleukin-6". */
export const LABEL = 'label';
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

/** Whether a text gives a unit apart from any number, as "Weight (kg)" and "Phase" do. */
export function namesUnit(text: string, unit: string): boolean {
  return text.match(FREE_UNIT)?.some((written) => measureOf(written).unit === unit) ?? false;
}

export function isUnit(word: string): boolean {
  return SPELLINGS.some(({ whole }) => whole.test(word));
}

export function isDuration(unit = ''): boolean {
  return ['minute', 'hour', ...PERIODS].includes(unit);
}

function measureOf(compound: string): Measure {
  const parts = compound
    .split(/ ?\/ ?| per (?!cent)/)
    .map((part) => SPELLINGS.find(({ whole }) => whole.test(part))?.unit ?? part);
  const period = parts.length > 1 && PERIODS.includes(parts.at(-1) ?? '') ? parts.pop() : undefined;
  return { unit: parts.join('/'), ...(period && { period }) };
}
