import type { Tool } from '@warrant/contracts';
import { z } from 'zod';
import { collect, type Page } from '../providers/paging.js';
import { ask, type SourceContext } from '../providers/providers.js';
import { NO_WEB_PAGE, readJson } from '../providers/request.js';
import { subjectSearch } from '../question.js';
import { normalNct } from '../reading/identifiers.js';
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
  searchText,
  plainWords,
} from '../search-input.js';
import { STUDY_FIELDS, inWords, study, type Study } from './study.js';
import { trialFields, trialFinding } from './trial-finding.js';

/** A study with results can pass 400 KB. */
const PAGE = 25;

const PHASES = ['EARLY_PHASE1', 'PHASE1', 'PHASE2', 'PHASE3', 'PHASE4', 'NA'] as const;

const STATUSES = [
  'NOT_YET_RECRUITING',
  'RECRUITING',
  'ENROLLING_BY_INVITATION',
  'ACTIVE_NOT_RECRUITING',
  'COMPLETED',
  'SUSPENDED',
  'TERMINATED',
  'WITHDRAWN',
  'UNKNOWN',
] as const;

const anyOf = <Code extends string>(codes: readonly Code[]) =>
  z
    .union(
      [z.enum(codes), z.array(z.enum(codes)).max(codes.length)],
      `must be one or a list of ${codes.join(', ')}`,
    )
    .optional();

const input = z
  .strictObject({
    query: searchText.describe('Plain words, such as a drug and a condition, or one NCT number'),
    max_results: maxResults(200),
    phase: anyOf(PHASES),
    status: anyOf(STATUSES),
    sponsor: searchText.optional().describe('The name of a sponsor or collaborator'),
    ...dateRange('start date'),
  })
  .check(datesInOrder);

type Input = z.infer<typeof input>;

export const clinicalTrialSearch: Tool<Input, SourceContext> = {
  id: 'clinical_trial_search',
  name: 'Clinical trial search',
  description:
    'Searches ClinicalTrials.gov. Returns phase, status, sponsor, enrolment, outcomes and any posted results.',
  input,
  output: trialFields,
  risk: 'low',
  estimate: { cost_usd: 0, seconds: 3 },
  provider: 'clinical_trials',
  planning: {
    guidance:
      'Finds registered trials, running or finished, and their posted results. ' +
      'Give a drug, a condition or both as plain words with no operators, or one NCT number.',
    fromQuery: (query) => ({ query: fitQuery(query), max_results: 10 }),
    fromQuestion: (question) => subjectSearch(question, 10),
    describe: (search) =>
      describeSearch(search.query, [
        inWords(codes(search.phase).join(' or ')),
        inWords(codes(search.status).join(' or ')),
        search.sponsor,
        ...describeDates(search),
      ]),
  },

  async run(search, context) {
    const { items, total, detail } = await collect(
      search.max_results,
      ({ protocolSection }: Study) => protocolSection.identificationModule.nctId,
      (pageToken?: string) => readPage(search, pageToken, context),
    );
    return {
      findings: items.map(trialFinding),
      total_count: total,
      detail: notes(operatorNote(search.query), detail),
    };
  },
};

const codes = (chosen: string | string[] = []) => [chosen].flat();

const page: z.ZodType<Page<Study, string>> = z.union([
  z
    .object({
      studies: z.array(study),
      totalCount: z.number().optional(),
      nextPageToken: z.string().optional(),
    })
    .transform(({ studies, totalCount, nextPageToken }) => ({
      items: studies,
      total: totalCount,
      next: nextPageToken,
    })),
  study.transform((one) => ({ items: [one], total: 1 })),
]);

function readPage(search: Input, pageToken: string | undefined, context: SourceContext) {
  const filters = filtersOf(search);
  const read = readJson(page);
  const nct = normalNct(search.query);
  if (nct && !Object.values(filters).some(Boolean)) {
    const noMatch = { body: NO_WEB_PAGE, answer: { items: [], total: 0 } };
    return ask(
      'clinical_trials',
      { path: `studies/${nct}`, query: { fields: STUDY_FIELDS }, read, noMatch },
      context,
    );
  }
  const query = {
    'query.term': plainWords(search.query).map(disarm).join(' '),
    ...filters,
    sort: '@relevance',
    countTotal: 'true',
    pageSize: Math.min(search.max_results, PAGE),
    fields: STUDY_FIELDS,
    pageToken,
  };
  return ask('clinical_trials', { path: 'studies', query, read }, context);
}

/** In capitals these are the registry's syntax: unquoted, ALL finds every study and not the leukaemia. */
const disarm = (word: string) =>
  /^(ALL|AREA|COVERAGE|DISTANCE|EXPANSION|MAX|MIN|MISSING|RANGE|SEARCH|TILT)$/.test(word)
    ? `"${word}"`
    : word;

function filtersOf({ phase, status, sponsor, date_from: from, date_to: to }: Input) {
  const phases = codes(phase).map((code) => `AREA[Phase]${code}`);
  const advanced = present([
    phases.length > 1 ? `(${phases.join(' OR ')})` : phases[0],
    (from ?? to) && `AREA[StartDate]RANGE[${from ? firstDay(from) : 'MIN'},${to ? lastDay(to) : 'MAX'}]`,
  ]);
  return {
    'query.spons': sponsor && phrase(sponsor),
    'filter.overallStatus': codes(status).join(',') || undefined,
    'filter.advanced': advanced.join(' AND ') || undefined,
  };
}
