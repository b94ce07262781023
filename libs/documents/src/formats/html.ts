import type { SourceFacts } from '@warrant/contracts';
import { DomUtils } from 'htmlparser2';
import { isoDate } from '../dates.js';
import { decodeText } from '../decode.js';
import { contentOf, parseHtml } from '../html-content.js';
import { doiIn } from '../identify.js';
import { personName } from '../names.js';
import { readProse } from '../prose.js';
import type { Reader, Reading } from '../reader.js';
import { tidy } from '../tidy.js';

export const read: Reader = ({ bytes }): Reading => {
  const page = parseHtml(decodeText(bytes));
  const tags = DomUtils.getElementsByTagName('meta', page);
  /** Publishers describe a paper in `citation_*` tags. */
  const cited = (field: string) =>
    tags
      .filter(({ attribs }) => attribs.name === `citation_${field}`)
      .map(({ attribs }) => tidy(attribs.content ?? ''));
  const [title] = cited('title');
  const pageTitle = tidy(DomUtils.textContent(DomUtils.getElementsByTagName('title', page, true, 1)));
  const reading = readProse(contentOf(page), title ?? pageTitle);
  if (!title) return reading;

  const doi = doiIn(cited('doi').join(' '));
  const facts: SourceFacts = {
    authors: cited('author').map(personName),
    published: isoDate([...cited('publication_date'), ...cited('date')][0]),
    venue: cited('journal_title')[0],
  };
  return {
    ...reading,
    records: [{ ...reading.records[0], kind: 'article', identifiers: doi ? { doi } : {}, facts }],
  };
};
