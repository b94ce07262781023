import { z } from 'zod';
import { monthNumber } from '../time/months.js';

const mention = z.object({ written: z.string(), start: z.int(), end: z.int() });

export const dose = mention.extend({
  amount: z.number(),
  up_to: z.number().nullable(),
  unit: z.string(),
  frequency: z.string().nullable(),
});
export const identifier = mention.extend({ scheme: z.string(), id: z.string() });
export const date = mention.extend({ date: z.string().describe('YYYY-MM or YYYY-MM-DD') });

const AMOUNT = String.raw`(?:[1-9]\d{0,2}(?:[,\u00a0\u2009\u202f]\d{3}){1,3}|[1-9]\d{0,2}(?: 000){1,2}|\d{1,9})(?:[.·]\d{1,6}|,\d{1,6})?|\.\d{1,6}`;
const UNIT = String.raw`(?:(?:mg|mcg|[µμu]g|ng|g|m[lL]|IU|U|mEq|mmol)|(?:(?:milli|micro)?gram|[Uu]nit|tablet|capsule|puff)s?)`;
const DIVISOR = String.raw`(?:kg|kilogram|m\(2\)|m\^?[2²]|day|d|hour|hr?|min|week|dose)`;
const INVERSE = String.raw`(?:\([-−][12]\)|[-−][12]|⁻[¹²])`;
const PER = String.raw`(?:(?:\s?/\s?|\sper\s)${DIVISOR}|[\s·](?:${DIVISOR}|m)${INVERSE})(?![\p{L}\d])`;
const CONCENTRATION = String.raw`/\p{L}|\s?/\s?[dm]?[lL]\b|\sper\s(?:deci|milli)?lit|[\s·][dm]?[lL]${INVERSE}`;
const FREQUENCY = String.raw`(?:(?:once|twice|(?:two|three|four|\d)\stimes)[\s-](?:(?:a|per)\s(?:day|week|month)|daily|weekly|monthly)|daily|weekly|monthly|every\s(?:other\s|\d{1,2}\s)?(?:hour|day|week|month)s?|[BTQ]ID|QD|[btq]id|[Qq]\d{1,2}[HhWw])\b`;

/** An amount per litre or per minute of clearance is a measurement, not a dose. */
const DOSE = new RegExp(
  String.raw`(?<![\p{L}\d.·]|\d,)(${AMOUNT})(?:\s?(?:[-–]|to)\s?(${AMOUNT}))?[\s-]?(?!m[lL](?:\s?/\s?|\sper\s)min)(${UNIT}(?:${PER}){0,2})(?![\p{L}\d]|${CONCENTRATION})(?:\s(?:orally\s)?(${FREQUENCY}))?`,
  'gu',
);

const IDENTIFIERS = {
  doi: /\b(10\.\d{4,9}\/[^\s"<>]{0,200}[^\s"<>.,;:)\]])/g,
  pmid: /\b(?:PMID:?\s?|pubmed\.ncbi\.nlm\.nih\.gov\/)(\d{1,9})\b/gi,
  pmcid: /\b(PMC\d{4,9})\b/gi,
  nct: /\b(NCT\s?\d{8})\b/gi,
  isrctn: /\b(ISRCTN\s?\d{8})\b/gi,
  eudract: /\b(20\d\d-\d{6}-\d\d(?:-\d\d)?)\b/g,
  fda_application: /\b((?:A?NDA|BLA)\s?\d{5,6})\b/g,
};

/** A date such as 03/04/2020 is two different days in different countries, and is left alone. */
const DATES = [
  /(?<![\w/.-])(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)(?![\d-])/g,
  /\b(?:(?<day>\d\d?)(?:st|nd|rd|th)?[\s-])?(?<month>[A-Z][A-Za-z]{2,8})\.?,?[\s-](?<year>(?:19|20)\d\d)\b/g,
  /\b(?<month>[A-Z][A-Za-z]{2,8})\.?\s(?<day>\d\d?)(?:st|nd|rd|th)?,?\s(?<year>(?:19|20)\d\d)\b/g,
];

const located = ({ 0: written, index: start }: RegExpExecArray) => ({
  written,
  start,
  end: start + written.length,
});
const inOrder = <Found extends { start: number }>(found: Found[]) =>
  found.sort((left, right) => left.start - right.start);

export function findDoses(text: string): z.infer<typeof dose>[] {
  return [...text.matchAll(DOSE)].map((match) => {
    const [, amount = '', upTo, unit = '', frequency = null] = match;
    return {
      ...located(match),
      amount: toNumber(amount),
      up_to: upTo ? toNumber(upTo) : null,
      unit,
      frequency,
    };
  });
}

export function findIdentifiers(text: string): z.infer<typeof identifier>[] {
  const found = Object.entries(IDENTIFIERS).flatMap(([scheme, pattern]) =>
    [...text.matchAll(pattern)].map((match) => {
      const id = (match[1] ?? '').replace(/\s/, '');
      return { ...located(match), scheme, id: scheme === 'doi' ? id.toLowerCase() : id.toUpperCase() };
    }),
  );
  return inOrder(found);
}

export function findDates(text: string): z.infer<typeof date>[] {
  const found = DATES.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap((match) => {
    const { year = '', month = '', day } = match.groups ?? {};
    const number = Number(month) || monthNumber(month);
    const calendar = new Date(Date.UTC(Number(year), number - 1, Number(day ?? 1)));
    if (calendar.getUTCMonth() !== number - 1) return [];
    return { ...located(match), date: calendar.toISOString().slice(0, day ? 10 : 7) };
  });
  return inOrder(found);
}

/** In English prose a comma before three digits groups thousands, and any other is a decimal mark. */
function toNumber(amount: string): number {
  return Number(amount.replace(/(?<!^0)[,\s](?=\d{3}(?!\d))/g, '').replace(/[,·]/, '.'));
}
