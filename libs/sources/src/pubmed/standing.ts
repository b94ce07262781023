import { textOf, type Element } from '../reading/markup.js';
import { asSentence, present } from '../reading/text.js';

/** What has happened to a paper since it appeared. */
export interface Standing {
  retracted: boolean;
  /** A sentence for each retraction, correction or concern. */
  notices: string[];
}

const RETRACTIONS = new Map([
  ['RetractionIn', 'Retracted'],
  ['RetractedandRepublishedIn', 'Retracted and republished'],
]);

const NOTICES = new Map([
  ...RETRACTIONS,
  ['ExpressionOfConcernIn', 'Subject of an expression of concern'],
  ['ErratumIn', 'A correction was published'],
  ['CorrectedandRepublishedIn', 'Corrected and republished'],
  ['UpdateIn', 'A later version was published'],
  ['RetractionOf', 'This is the notice that retracts another paper'],
  ['ExpressionOfConcernFor', 'This is an expression of concern about another paper'],
  ['ErratumFor', 'This is a correction of another paper'],
]);

export function standingOf(types: string[], links: Element[]): Standing {
  const notices = present(links.map(describeLink));
  if (links.some(({ attributes }) => RETRACTIONS.has(attributes.RefType ?? '')))
    return { retracted: true, notices };
  const retracted = types.includes('Retracted Publication');
  return { retracted, notices: retracted ? ['Retracted, according to PubMed.', ...notices] : notices };
}

function describeLink(link: Element): string | undefined {
  const what = NOTICES.get(link.attributes.RefType ?? '');
  if (!what) return undefined;
  const pmid = textOf(link, 'PMID');
  const where = present([textOf(link, 'RefSource'), pmid && `PMID ${pmid}`]).join(' ');
  return asSentence(where ? `${what}: ${where}` : what);
}
