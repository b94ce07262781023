import { createRequire } from 'node:module';
import { oneLine } from '@warrant/contracts';
import { personNamed, counted } from '@warrant/evidence';
import { z } from 'zod';
import { invalid, line, type Computation } from '../local-tool.js';
import { AMA_STYLE } from './ama-style.js';

/** `authors` is how many a style must see to know where to cut the list short. */
const STYLES = {
  vancouver: { name: 'Vancouver', authors: 7 },
  ama: { name: 'AMA', authors: 7 },
  apa: { name: 'APA', authors: 21 },
};

/** The time that CSL takes goes by the number of names. */
const MOST_NAMES = 800;

/** The names are those of a source's facts. */
const reference = z.strictObject({
  title: line(1_000),
  authors: z
    .array(line(200))
    .max(5_000)
    .default([])
    .describe('Each as "Family Initials", "Family, Given" or a group\'s name'),
  published: z
    .string()
    .regex(
      /^\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?$/,
      'expected YYYY, YYYY-MM or YYYY-MM-DD',
    )
    .optional(),
  venue: line(300).optional(),
  volume: line(30).optional(),
  issue: line(30).optional(),
  pages: line(50).optional(),
  doi: line(200).optional(),
  url: z
    .url({ protocol: /^https?$/ })
    .max(1_000)
    .optional(),
});

export const referencesInput = z.strictObject({
  kind: z.literal('references'),
  style: z.enum(['vancouver', 'ama', 'apa']).default('vancouver'),
  references: z.array(reference).min(1).max(100),
});

/** The part of Citation.js that is used; it ships no types. Its input parsers, which can fetch, are not. */
interface Plugins {
  config: { get(plugin: '@csl'): { templates: { add(name: string, xml: string): void } } };
  output: { format(name: 'bibliography', items: object[], options: object): [id: string, entry: string][] };
}

export function formatReferences({ style, references }: z.infer<typeof referencesInput>): Computation {
  const { name, authors: seen } = STYLES[style];
  const shortened = references.map(({ authors, ...details }) => ({
    ...details,
    authors: authors.filter((_, place) => place < seen || place === authors.length - 1),
  }));
  if (shortened.flatMap(({ authors }) => authors).length > MOST_NAMES) {
    throw invalid(`One list names at most ${MOST_NAMES} authors. Send fewer references.`);
  }
  const options = { template: style, lang: 'en-US', format: 'text', asEntryArray: true };
  const entries = loadPlugins()
    .output.format('bibliography', shortened.map(toCslItem), options)
    // With no volume to follow the year, the Vancouver style leaves a semicolon hanging.
    .map(([, entry]) => oneLine(entry).replace(/;$/, '.'));
  return {
    title: `References in ${name} style`,
    sentences: [
      `A list of ${counted(entries.length, 'reference')} was written in ${name} style from the details given, which were not checked against any catalogue.`,
    ],
    fields: { formatted: entries.join('\n'), entries },
  };
}

function loadPlugins(): Plugins {
  const require = createRequire(import.meta.url);
  const { plugins } = require('@citation-js/core') as { plugins: Plugins };
  require('@citation-js/plugin-csl');
  plugins.config.get('@csl').templates.add('ama', AMA_STYLE);
  return plugins;
}

function toCslItem(details: z.infer<typeof reference>, index: number): object {
  const { title, authors, published, venue, volume, issue, pages, doi, url } = details;
  const item = {
    id: `reference-${index}`,
    type: url && !doi && !volume ? 'webpage' : 'article-journal',
    title,
    author: authors.length > 0 ? authors.map(toCslName) : undefined,
    issued: published && { 'date-parts': [published.split('-').map(Number)] },
    'container-title': venue,
    volume,
    issue,
    page: pages,
    DOI: doi?.replace(/^(?:https?:\/\/(?:dx\.)?doi\.org\/|doi: ?)/i, ''),
    URL: url,
  };
  return Object.fromEntries(Object.entries(item).filter(([, value]) => value !== undefined));
}

function toCslName(name: string): object {
  const [family, given, more] = name.split(', ');
  const isSpeltOut = given && !more && given.split(' ').length <= 2 && !/^(?:Inc|Ltd|LLC|and)\b/.test(given);
  return personNamed(name) ?? (isSpeltOut ? { family, given } : { literal: name });
}
