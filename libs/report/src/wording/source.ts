import {
  capitalise,
  type Place,
  type SourceFacts,
  type SourceIdentity,
  type SourceKind,
} from '@warrant/contracts';
import { asSentences, count, joinPresent } from './phrases.js';

const KINDS: Partial<Record<SourceKind, string>> = {
  label: 'drug label',
  trial: 'trial registry record',
  regulatory: 'regulatory record',
  patent: 'patent',
  web: 'web page',
  computation: 'computation',
};

const SCHEMES: Record<string, string> = {
  external_id: 'Record',
  nct: 'Trial',
  set_id: 'Set ID',
  ema_product: 'EMA product',
  ema_referral: 'EMA referral',
  ema_psusa: 'EMA procedure',
  fda_application: 'FDA application',
  fda_recall: 'FDA recall',
  faers_report: 'FAERS report',
};

const AUTHORS_SHOWN = 3;

export const isOfAnimals = ({ species }: SourceFacts): boolean =>
  species !== undefined && !/(?<!non-)human/i.test(species);

/** What a reader needs in order to weigh a source, most telling first. */
export function sourceProfile({ kind, facts }: SourceIdentity): string {
  return joinPresent(' · ', [
    KINDS[kind],
    facts.design,
    facts.species,
    facts.sample_size !== undefined && `n = ${count(facts.sample_size)}`,
    facts.maker,
    facts.version?.replace(/^(?=\d)/, 'version '),
    facts.abstract_only && 'abstract only',
    facts.peer_reviewed === false && 'not peer-reviewed',
  ]);
}

/** The few words that must travel with a quotation shown away from its source's card. */
export function sourceTag({ kind, facts }: SourceIdentity): string {
  const tag = joinPresent(', ', [
    KINDS[kind] ?? facts.design,
    isOfAnimals(facts) && facts.species,
    facts.peer_reviewed === false && kind === 'article' && 'not peer-reviewed',
  ]);
  return joinPresent('; ', [tag, ...(facts.caveats ?? [])]);
}

export function sourceWarnings({ retracted, facts: { caveats = [] } }: SourceIdentity): string[] {
  const warnings = caveats.map((caveat) => caveat.replace(/^Retracted:/, 'RETRACTED:'));
  const isSaid = warnings.some((warning) => warning.startsWith('RETRACTED'));
  return retracted && !isSaid ? ['RETRACTED', ...warnings] : warnings;
}

/** The warnings and the profile, for formats that have no bold type to set them apart. */
export const sourceRemarks = (source: SourceIdentity): string =>
  asSentences([...sourceWarnings(source), sourceProfile(source)].map(capitalise));

/** The parts of a reference in Vancouver order, each ending in a stop. */
export function referenceText(source: SourceIdentity): string {
  const { title, facts } = source;
  return asSentences([authorList(facts), title, facts.venue ?? '', publication(facts), ...locators(source)]);
}

/** Each identifier by name, then the file that the source came in. */
export function locators({ title, facts: { file_name }, identifiers }: SourceIdentity): string[] {
  const ids = Object.entries(identifiers).map(
    ([scheme, id]) => `${SCHEMES[scheme] ?? scheme.replaceAll('_', ' ').toUpperCase()}: ${id}`,
  );
  return file_name !== undefined && file_name !== title ? [...ids, `File: ${file_name}`] : ids;
}

export const webAddress = (url: string): string | undefined =>
  /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url).href : undefined;

function authorList({ authors = [] }: SourceFacts): string {
  return joinPresent(', ', [...authors.slice(0, AUTHORS_SHOWN), authors.length > AUTHORS_SHOWN && 'et al']);
}

function publication({ published, volume, issue, pages }: SourceFacts): string {
  const number = joinPresent('', [volume, issue && `(${issue})`]);
  return joinPresent(';', [published, joinPresent(':', [number, pages])]);
}

/** Each place once, with the rows of one table together: "p. 4; p. 8, table 1, rows 2–7". */
export function placesText(places: Place[]): string {
  const rowsAt = new Map<string, Set<number>>();
  for (const place of places) {
    const rows = rowsAt.get(whereText(place)) ?? new Set();
    rowsAt.set(whereText(place), place.row === undefined ? rows : rows.add(place.row));
  }
  const isWithinAnother = (where: string): boolean =>
    [...rowsAt.keys()].some((other) => other.startsWith(`${where}, `));
  return joinPresent(
    '; ',
    [...rowsAt]
      .filter(([where, rows]) => rows.size > 0 || !isWithinAnother(where))
      .map(([where, rows]) => joinPresent(', ', [where, rowsText([...rows])])),
  );
}

function whereText({ page, printed_page, slide, sheet, table }: Place): string {
  return joinPresent(', ', [
    page !== undefined && `p. ${page}${printed_page === undefined ? '' : ` (printed ${printed_page})`}`,
    slide !== undefined && `slide ${slide}`,
    sheet !== undefined && `sheet ${sheet}`,
    table !== undefined && `table ${table}`,
  ]);
}

function rowsText(rows: number[]): string {
  const [first, ...others] = rows;
  if (first === undefined) return '';
  if (others.length === 0) return `row ${first}`;
  const isRun = rows.every((row, index) => row === first + index);
  return `rows ${isRun ? `${first}–${first + others.length}` : rows.join(', ')}`;
}
