import type { Tool } from '@warrant/contracts';
import { z } from 'zod';
import { collect, pageAt } from '../providers/paging.js';
import { ask, type SourceContext } from '../providers/providers.js';
import { readJson } from '../providers/request.js';
import { drugsIn, subjectSearch } from '../question.js';
import { notes, present } from '../reading/text.js';
import {
  dateRange,
  datesInOrder,
  describeDates,
  describeSearch,
  firstDay,
  fitQuery,
  lastDay,
  maxResults,
  operatorNote,
  phrase,
  plainWords,
  searchText,
} from '../search-input.js';
import { application, patentFields, patentFinding, type Application } from './patent-finding.js';

const PAGE = 25;

const input = z
  .strictObject({
    query: searchText.describe('Plain words, all of which must be in the title'),
    max_results: maxResults(200),
    applicant: searchText.optional().describe('The name of the first applicant'),
    ...dateRange('filing date'),
  })
  .check(datesInOrder);

type Input = z.infer<typeof input>;

export const patentSearch: Tool<Input, SourceContext> = {
  id: 'patent_search',
  name: 'Patent search',
  description:
    'Searches the titles of US patents and applications. Returns applicant, dates and status, but no claims.',
  input,
  output: patentFields,
  risk: 'low',
  estimate: { cost_usd: 0, seconds: 3 },
  provider: 'patents',
  planning: {
    guidance:
      'Finds US patents and applications by title. Give one to three plain words: every word must be in the title.',
    fromQuery: (query) => ({ query: fitQuery(query), max_results: 10 }),
    fromQuestion(question) {
      const byDrug = drugsIn(question).map((drug) => ({ query: fitQuery(drug), max_results: 10 }));
      return byDrug.length > 0 ? byDrug : subjectSearch(question, 10);
    },
    describe: (search) => describeSearch(search.query, [search.applicant, ...describeDates(search)]),
  },

  async run(search, context) {
    const { items, total, detail } = await collect(
      search.max_results,
      ({ applicationNumberText }: Application) => applicationNumberText,
      (offset?: number) => readPage(search, offset ?? 0, context),
    );
    return {
      findings: items.map(patentFinding),
      total_count: total,
      detail: notes('Only the titles of US applications were searched.', operatorNote(search.query), detail),
    };
  },
};

const reply = z.object({ count: z.number(), patentFileWrapperDataBag: z.array(application).default([]) });

async function readPage(search: Input, offset: number, context: SourceContext) {
  const { count, patentFileWrapperDataBag } = await ask(
    'patents',
    {
      path: 'patent/applications/search',
      query: { q: queryOf(search), offset, limit: Math.min(search.max_results, PAGE) },
      read: readJson(reply),
      noMatch: { body: /no matching records/i, answer: { count: 0, patentFileWrapperDataBag: [] } },
    },
    context,
  );
  return pageAt(offset, patentFileWrapperDataBag, count);
}

const queryOf = ({ query, applicant, date_from: from, date_to: to }: Input) =>
  present([
    `inventionTitle:(${plainWords(query).map(phrase).join(' AND ')})`,
    applicant && `firstApplicantName:${phrase(applicant)}`,
    (from ?? to) && `filingDate:[${firstDay(from ?? '1790')} TO ${lastDay(to ?? '3000')}]`,
  ])
    .map((clause) => `applicationMetaData.${clause}`)
    .join(' AND ');
