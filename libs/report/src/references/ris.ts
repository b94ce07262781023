import { oneLine, type Report, type SourceKind } from '@warrant/contracts';
import { joinPresent } from '../wording/phrases.js';
import { sourceRemarks } from '../wording/source.js';
import { entriesOf, type Author, type Entry } from './entry.js';

const TYPES: Record<SourceKind, string> = {
  article: 'JOUR',
  label: 'RPRT',
  trial: 'RPRT',
  regulatory: 'RPRT',
  document: 'RPRT',
  patent: 'PAT',
  web: 'ELEC',
  table: 'DATA',
  computation: 'DATA',
};

type Field = [tag: string, value: string | undefined];

export const renderRis = (report: Report): string => entriesOf(report).map(entryText).join('\r\n');

function entryText(entry: Entry): string {
  const { key, kind, title, authors, address, identifiers, retracted, facts, provenance } = entry;
  const [year, month, day = ''] = facts.published?.split('-') ?? [];
  const [, firstPage = facts.pages, lastPage] = /^(\w+)[-–](\w+)$/.exec(facts.pages ?? '') ?? [];
  const fields: Field[] = [
    ['TY', TYPES[kind]],
    ['ID', key],
    ...authors.map((author): Field => ['AU', authorText(author)]),
    ['TI', title],
    ['T2', facts.venue],
    ['PB', facts.maker],
    ['PY', year],
    ['DA', month && `${year}/${month}/${day}/`],
    ['VL', facts.volume],
    ['IS', facts.issue],
    ['SP', firstPage],
    ['EP', lastPage],
    ['DO', identifiers.doi],
    ['AN', identifiers.pmid],
    ['DB', identifiers.pmid && 'PubMed'],
    ['C2', identifiers.pmcid],
    ['UR', address],
    ['KW', retracted ? 'Retracted Publication' : undefined],
    ['N1', sourceRemarks(entry)],
    ['N1', provenance],
  ];
  // A value stays on one line, since a second line could pass for a tag.
  const lines = fields.flatMap(([tag, value]) => (value ? [`${tag}  - ${oneLine(value)}\r\n`] : []));
  return `${lines.join('')}ER  - \r\n`;
}

const authorText = (author: Author): string =>
  'group' in author ? author.group : joinPresent(', ', [author.family, author.given, author.suffix]);
