import { invalid } from '../local-tool.js';
import { LONGEST_HORIZON } from '../statistics/maths/forecasting.js';
import { readDate } from '../time/dates.js';
import { endsOf, periods, type Series } from './series.js';

const SMALL =
  'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const YEARS: Record<string, number> = {
  day: 1 / 365.25,
  week: 7 / 365.25,
  month: 1 / 12,
  quarter: 1 / 4,
  year: 1,
  decade: 10,
};

const COUNT = `\\d{1,6}(?:\\.\\d)?|(?:${TENS.join('|')})(?:[ -](?:${SMALL.join('|')}))?|${SMALL.join('|')}|half a|half|a`;
const UNIT = `${Object.keys(YEARS).join('|')}|period|step|point|value|observation`;
const SPAN = `(?:(${COUNT})[ -](?:more |further |calendar |working |business )?)?(${UNIT})s?\\b`;
const AHEAD = [
  `\\b(?:next|coming|following|upcoming|another|horizon(?: of|:)?) ${SPAN}`,
  `\\b${SPAN}[ -](?:ahead|out\\b|forward|into the future|forecast|projection|outlook|horizon)`,
  `\\b(?:forecast|project|predict|for|over|in) (?=(?:${COUNT})[ -])${SPAN}(?! of (?:data|history))`,
].map((source) => new RegExp(source, 'i'));
const HALF_MORE = new RegExp(`\\b(?:(${COUNT}) )?(?:(${UNIT})s? and a half|and a half (${UNIT}))`, 'g');
// "Twenty-four" is one number, so only digits make a range with a hyphen.
const RANGE = new RegExp(
  `\\b(?:\\d{1,3} ?[-–] ?(?=\\d)|(?:${COUNT}) (?:to|or) )((?:${COUNT})[ -](?:${UNIT}))`,
  'g',
);
const DATE = /\b(?:(?:q[1-4]|[a-z]{3,9}) )?(?:1[5-9]|2[01])\d\d(?:-(?:\d\d(?:-\d\d)?|q[1-4])| q[1-4])?\b/gi;

/** How far ahead a goal asks to look, in words that `stepsAhead` reads: "24 months", or "until 2030-12". */
export function horizonIn(goal: string): string | undefined {
  const text = withPlainSpans(goal.replace(/\s+/g, ' ').toLowerCase());
  const [, count = 'one', unit] = AHEAD.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  if (unit) return `${numberOf(count)} ${unit}s`;
  const ends = [...text.matchAll(DATE)].flatMap(
    ([words]) => lastDayOf(words) ?? lastDayOf(words.replace(/^\S+ /, '')) ?? [],
  );
  return ends.length > 0 ? `until ${ends.sort().at(-1) ?? ''}` : undefined;
}

/** A range reaches to its far end, and halves are written as decimals. */
const withPlainSpans = (text: string) =>
  text
    .replace(
      HALF_MORE,
      (_, count?: string, before?: string, after?: string) =>
        `${numberOf(count ?? 'one') + 0.5} ${before ?? after ?? ''}`,
    )
    .replace(RANGE, '$1');

function numberOf(words: string): number {
  if (words.startsWith('half')) return 0.5;
  const [first = '', second = ''] = words.split(/[ -]/);
  const tens = TENS.indexOf(first);
  return (
    Number(words) || (tens >= 0 ? 10 * (tens + 2) + SMALL.indexOf(second) + 1 : SMALL.indexOf(first) + 1 || 1)
  );
}

function lastDayOf(words: string): string | undefined {
  const date = readDate(words);
  if (!date) return undefined;
  const { precision, year, month, day } = date;
  const months = { year: 12, quarter: 3, month: 1, day: 0 }[precision];
  return new Date(Date.UTC(year, month - 1 + months, months > 0 ? 0 : day)).toISOString().slice(0, 10);
}

/** The number of periods to forecast. Unasked, or asked for a date that the series has reached, it is one cycle or five periods. */
export function stepsAhead(series: Series, horizon: number | string | undefined): number {
  const { calendar } = series;
  const steps = typeof horizon === 'string' ? stepsIn(horizon, series) : horizon;
  if (steps === undefined || steps < 1) return calendar.season && calendar.season > 1 ? calendar.season : 5;
  if (steps <= LONGEST_HORIZON) return steps;
  throw invalid(
    `A forecast reaches at most ${periods(LONGEST_HORIZON, calendar)} ahead. Give a shorter horizon.`,
  );
}

function stepsIn(horizon: string, { calendar, points }: Series): number | undefined {
  const [, count, unit = ''] = /^([\d.]+) (\w+?)s?$/.exec(horizon) ?? [];
  if (Number(count) > 0) {
    const years = YEARS[unit];
    const isOwnUnit = !years || !calendar.perYear || calendar.unit.endsWith(unit);
    return Math.max(1, Math.round(Number(count) * (isOwnUnit ? 1 : years * (calendar.perYear ?? 1))));
  }
  const until = lastDayOf(horizon.replace(/^until /, ''));
  if (!until)
    throw invalid('horizon: give a number of periods, or words such as "24 months" or "until 2030".');
  if (!calendar.perYear) return undefined;
  const [, last] = endsOf(points);
  let steps = 0;
  while (steps <= LONGEST_HORIZON && String(calendar.place(last.at + steps + 1)) <= until) steps++;
  return steps;
}
