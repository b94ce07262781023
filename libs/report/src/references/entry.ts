import type { Report, ReportSource } from '@warrant/contracts';
import { personNamed, type Person } from '@warrant/evidence';
import { referencedIn } from '../referenced.js';
import { asSentences } from '../wording/phrases.js';
import { locators, webAddress } from '../wording/source.js';

export type Author = Person | { group: string };

/** A source as a reference manager wants it. */
export interface Entry extends ReportSource {
  key: string;
  authors: Author[];
  address?: string;
  /** Where the report cites it, and each identifier, since most have no field of their own. */
  provenance: string;
}

export function entriesOf(report: Report): Entry[] {
  const uses = new Map<string, number>();
  return referencedIn(report).map((source, index) => {
    const stem = keyOf(source);
    const use = (uses.get(stem) ?? 0) + 1;
    uses.set(stem, use);
    const standing = report.screened_out?.includes(source.source_id) ? ', left out by its screening' : '';
    return entryOf(
      source,
      use > 1 ? `${stem}-${use}` : stem,
      `Reference ${index + 1} of “${report.title}”${standing}`,
    );
  });
}

export function entryOf(source: ReportSource, key: string, citedAs = ''): Entry {
  // As publishers do: a title is the one field that every citation style prints.
  const needsNotice = source.retracted && !/^\[?retracted(?: article)?[:\]]/i.test(source.title);
  return {
    ...source,
    key,
    title: needsNotice ? `RETRACTED: ${source.title}` : source.title,
    authors: (source.facts.authors ?? []).map((name) => personNamed(name) ?? { group: name }),
    address: webAddress(source.url ?? ''),
    provenance: asSentences([citedAs, ...locators(source)]),
  };
}

/** As in `okafor2029norlavir`, or `norlavir2029tablets` where there is no author. */
export function keyOf({ title, facts: { authors, published = '' } }: ReportSource): string {
  const [author] = asciiWords(authors?.[0] ?? '');
  const titleWords = asciiWords(title).filter((word) => word.length > 3);
  const [lead = 'source', second = ''] = author ? [author, ...titleWords] : titleWords;
  return `${lead}${/^\d{4}/.exec(published)?.[0] ?? ''}${second}`;
}

const asciiWords = (text: string): string[] =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z]{1,20}/g) ?? [];
