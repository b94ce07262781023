import type { SourceFacts, TextBlock } from '@warrant/contracts';
import { paragraph, section } from '../reading/draft.js';
import { normalDoi, normalNct, normalPmcid } from '../reading/identifiers.js';
import { all, first, textOf, type Element } from '../reading/markup.js';
import { present, unique } from '../reading/text.js';
import { designOf, isPeerReviewed, speciesOf } from './indexing.js';
import { standingOf, type Standing } from './standing.js';

export interface Article extends Standing {
  pmid: string;
  title: string;
  identifiers: Record<string, string | undefined>;
  facts: SourceFacts;
  types: string[];
  /** The registered trials that it reports on. They are not its identity: one trial has many papers. */
  trials: string[];
  abstract: TextBlock[];
}

/** Reads a `PubmedArticle` or a `PubmedBookArticle`. */
export function readArticle(record: Element): Article {
  const chapter = first(record, 'BookDocument');
  const citation = chapter ?? first(record, 'MedlineCitation');
  const article = chapter ?? first(citation, 'Article');
  const pmid = textOf(citation, 'PMID');
  if (!pmid) throw new Error('A record has no PMID');
  const types = texts([
    ...all(article, 'PublicationTypeList', 'PublicationType'),
    ...all(chapter, 'PublicationType'),
  ]);
  const subjects = texts(all(citation, 'MeshHeadingList', 'MeshHeading', 'DescriptorName'));
  const accessions = all(article, 'DataBankList', 'DataBank', 'AccessionNumberList', 'AccessionNumber');
  return {
    pmid,
    title:
      textOf(article, 'ArticleTitle') ||
      textOf(article, 'VernacularTitle') ||
      textOf(chapter, 'Book', 'BookTitle') ||
      `PubMed record ${pmid}`,
    identifiers: { pmid, ...identifiersOf(record, article) },
    facts: {
      authors: authorsOf(article),
      ...(chapter ? bookFacts(chapter) : journalFacts(article)),
      design: designOf(types),
      species: speciesOf(subjects),
      peer_reviewed: chapter ? undefined : isPeerReviewed(types),
    },
    types,
    trials: unique(present(texts(accessions).map((accession) => normalNct(accession)))),
    abstract: abstractOf(first(article, 'Abstract') ?? englishAbstract(citation)),
    ...standingOf(types, all(citation, 'CommentsCorrectionsList', 'CommentsCorrections')),
  };
}

const texts = (elements: Element[]) => elements.map((element) => textOf(element));

/** Only the record's own lists: its references carry other papers' identifiers. */
function identifiersOf(record: Element, article: Element | undefined) {
  const own = ['PubmedData', 'PubmedBookData', 'BookDocument'].flatMap((part) =>
    all(record, part, 'ArticleIdList', 'ArticleId'),
  );
  const id = (type: string) => textOf(own.find(({ attributes }) => attributes.IdType === type));
  const located = all(article, 'ELocationID').find(
    ({ attributes }) => attributes.EIdType === 'doi' && attributes.ValidYN !== 'N',
  );
  return {
    doi: normalDoi(id('doi') || textOf(located)),
    pmcid: normalPmcid(id('pmc')),
    bookshelf: id('bookaccession'),
  };
}

function authorsOf(article: Element | undefined): string[] {
  const lists = [...all(article, 'AuthorList'), ...all(article, 'Book', 'AuthorList')];
  return all(
    lists.find(({ attributes }) => attributes.Type !== 'editors'),
    'Author',
  )
    .filter(({ attributes }) => attributes.ValidYN !== 'N')
    .map(
      (author) =>
        textOf(author, 'CollectiveName') ||
        `${textOf(author, 'LastName')} ${textOf(author, 'Initials')}`.trim(),
    );
}

function journalFacts(article: Element | undefined): SourceFacts {
  const issue = first(article, 'Journal', 'JournalIssue');
  return {
    published: dateOf(first(issue, 'PubDate')),
    venue: textOf(article, 'Journal', 'ISOAbbreviation') || textOf(article, 'Journal', 'Title'),
    volume: textOf(issue, 'Volume'),
    issue: textOf(issue, 'Issue'),
    pages: textOf(article, 'Pagination', 'MedlinePgn'),
  };
}

function bookFacts(chapter: Element): SourceFacts {
  const revised = dateOf(first(chapter, 'DateRevised'));
  return {
    published: dateOf(first(chapter, 'ContributionDate') ?? first(chapter, 'Book', 'PubDate')),
    venue: textOf(chapter, 'Book', 'BookTitle'),
    version: revised && `revised ${revised}`,
  };
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** As exact as the record is. A season or a span of months leaves the year. */
function dateOf(date: Element | undefined): string | undefined {
  const year = /\d{4}/.exec(textOf(date, 'Year') || textOf(date, 'MedlineDate'))?.[0];
  const monthText = textOf(date, 'Month').toLowerCase();
  const month = Number(monthText) || MONTHS.indexOf(monthText.slice(0, 3)) + 1;
  if (!year || !month) return year;
  return present([year, month, Number(textOf(date, 'Day'))])
    .map((part) => String(part).padStart(2, '0'))
    .join('-');
}

const englishAbstract = (citation: Element | undefined) =>
  all(citation, 'OtherAbstract').find(({ attributes }) => (attributes.Language ?? 'eng') === 'eng');

const abstractOf = (abstract: Element | undefined): TextBlock[] =>
  all(abstract, 'AbstractText').flatMap((part) => {
    const { Label: label } = part.attributes;
    const text = [paragraph(textOf(part))];
    return label && label !== 'UNLABELLED' ? section(label, text) : text;
  });
