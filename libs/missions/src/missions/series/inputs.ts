import { horizonIn } from '@warrant/analysis';
import { z } from 'zod';
import { DocumentId, lacking, listInput, theDocument, type Input } from '../../inputs.js';

const text = (name: string, description: string): Input<string> => ({
  ...{ name, description, type: 'text', required: false },
  schema: z.string().trim().min(1).max(200),
});

const choice = <Option extends string>(
  name: string,
  description: string,
  options: Option[],
): Input<Option> => ({
  ...{ name, description, options, type: 'choice', required: false },
  schema: z.enum(options),
});

export const data: Input<string> = {
  name: 'data',
  description: 'The document that holds the table to analyse. Attach one, or give a source to count instead.',
  ...{ type: 'document', required: false, reads: 'tables', underReview: true, schema: DocumentId },
  infer(brief) {
    const attached = brief.inputs?.source
      ? []
      : (brief.attached ?? []).filter(({ has_tables }) => has_tables);
    const only = theDocument({ ...brief, attached }, /\.(?:[ct]sv|xlsx)$/i);
    // Going on to count a source instead would answer another question.
    if (!only && attached.length > 1) throw lacking([data], 'More than one attached document holds a table.');
    return only;
  },
};

export const table = text('table', 'The sheet or table, where the document has several.');
export const timeColumn = text('time_column', 'The column of dates or periods.');
export const valueColumns = listInput('value_columns', 'The columns to analyse.', 12);
export const decimal = choice('decimal', 'The decimal mark, where cells such as 1,234 leave it in doubt.', [
  '.',
  ',',
]);

export type Source = 'pubmed' | 'openfda';

const SOURCE_WORDS: Record<Source, RegExp> = {
  pubmed:
    /\b(?:pubmed|papers?|publications?|publish\w*|articles?|literature|research (?:output|activity|interest|on|into))\b/i,
  openfda:
    /\b(?:faers|openfda|adverse[ -](?:drug[ -])?(?:event|reaction|effect)s?|side[ -]effects?|(?:safety|spontaneous|case) reports?|reports of)\b/i,
};

export const source = choice<Source>(
  'source',
  'What to count in place of a table: PubMed papers a year, or openFDA adverse event reports a month.',
  ['pubmed', 'openfda'],
);

/** The sources that a goal's words ask for. */
export const sourcesIn = (goal: string): Source[] =>
  (['pubmed', 'openfda'] as const).filter((one) => SOURCE_WORDS[one].test(goal));

export const subjects = listInput(
  'subjects',
  'What to count, one series each: PubMed queries, or drugs for openFDA.',
  4,
);
export const reaction = text('reaction', 'For openFDA, the one reaction whose reports are counted.');

export const fromYear: Input<number> = {
  ...{
    name: 'from_year',
    description: "The first year of a source's counts.",
    type: 'number',
    required: false,
  },
  schema: z.int().min(1900).max(2200),
  infer({ goal }) {
    const [, year, years, decade] =
      /\b(?:(?:since|from|between) ((?:19|20)\d\d)|(?:last|past) (?:(\d\d?) years|(decade)))\b/i.exec(goal) ??
      [];
    const back = decade ? 10 : Number(years);
    return Number(year) || new Date().getUTCFullYear() - back || undefined;
  },
};

export const context: Input<string> = {
  ...text(
    'context',
    'What to search the library for, to explain the figures. With other documents attached, the goal.',
  ),
  infer: ({ goal, attached = [] }) =>
    attached.some(({ has_tables }) => !has_tables) || attached.length > 1 ? goal : undefined,
};

export const horizon: Input<number | string> = {
  name: 'horizon',
  description: 'How far to forecast: a number of periods, or words such as "24 months" or "until 2030".',
  ...{ type: 'text', required: false },
  schema: z
    .union([z.int().min(1), z.string().trim().min(1).max(40)])
    .transform((given) =>
      typeof given === 'string' ? Number(given) || (horizonIn(`next ${given}`) ?? given) : given,
    ),
  infer: ({ goal }) => horizonIn(goal),
};

export const SERIES_INPUTS: Input[] = [
  data,
  table,
  timeColumn,
  valueColumns,
  decimal,
  source,
  subjects,
  reaction,
  fromYear,
  context,
];
