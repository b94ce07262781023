import type { Tool } from '@warrant/contracts';
import { z } from 'zod';
import type { SourceContext } from '../providers/providers.js';
import { drugsIn } from '../question.js';
import { present } from '../reading/text.js';
import { fitQuery, maxResults, searchText } from '../search-input.js';
import { countFields, reportFields, searchAdverseEvents } from './adverse-events.js';
import { applicationFields, searchApprovals, searchDrugs } from './applications.js';
import type { FdaSearch } from './endpoint.js';
import { labelFields, searchLabels } from './labels.js';
import { recallFields, searchRecalls } from './recalls.js';

const MAX_TERM = 200;

const queryType = z.enum(['drugs', 'labels', 'adverse_events', 'approvals', 'recalls']);

type QueryType = z.infer<typeof queryType>;

/** `cue`: the words of a question that call for it. `planned`: how many results a plan asks for. */
const SEARCHES: Record<QueryType, { search: FdaSearch; cue?: RegExp; planned: number }> = {
  drugs: { search: searchDrugs, planned: 10 },
  labels: { search: searchLabels, planned: 1 },
  adverse_events: {
    search: searchAdverseEvents,
    cue: /\b(adverse|side.effects?|faers|pharmacovigilance|safety signals?)\b/i,
    planned: 1,
  },
  approvals: { search: searchApprovals, cue: /\b(approv(al|als|ed)|regulatory)\b/i, planned: 10 },
  recalls: { search: searchRecalls, cue: /\brecall(s|ed)?\b/i, planned: 10 },
};

const input = z.strictObject({
  query_type: queryType,
  search_term: searchText
    .max(MAX_TERM)
    .describe(
      'One generic or brand name; for `drugs`, also a class or a maker. Or a set id, application or recall number',
    ),
  max_results: maxResults(100),
});

type Input = z.infer<typeof input>;

export const fdaDatabase: Tool<Input, SourceContext> = {
  id: 'fda_database',
  name: 'FDA database',
  description:
    'Looks a drug up in openFDA: its US label by section, approvals, products, adverse event reports or recalls.',
  input,
  output: z.union([labelFields, applicationFields, countFields, reportFields, recallFields]),
  risk: 'low',
  estimate: { cost_usd: 0, seconds: 3 },
  provider: 'openfda',
  planning: {
    guidance:
      'Finds US regulatory records of one drug. Write the kind, a colon and the name alone, as "labels: warfarin". ' +
      'Kinds: labels (warnings, indications, doses), adverse_events (report counts, not rates), approvals, recalls, ' +
      'drugs (products, by name, class or maker).',
    fromQuery(query) {
      const [prefix = '', kind = ''] = /^\s*([a-z_ ]{1,20}):/i.exec(query) ?? [];
      const stated = queryType.options.find((type) =>
        [type, type.slice(0, -1)].includes(kind.trim().toLowerCase().replace(' ', '_')),
      );
      if (stated) return planned(stated, query.slice(prefix.length));
      return planned(cuedBy(query)[0] ?? 'labels', drugsIn(query)[0] ?? query);
    },
    fromQuestion: (question) =>
      drugsIn(question).flatMap((drug) =>
        ['labels' as const, ...cuedBy(question)].map((type) => planned(type, drug)),
      ),
    describe: ({ query_type, search_term }) => `${query_type}: ${search_term}`,
  },
  run: ({ query_type, search_term, max_results }, context) =>
    SEARCHES[query_type].search(search_term, max_results, context),
};

const cuedBy = (text: string) =>
  present(queryType.options.map((type) => SEARCHES[type].cue?.test(text) && type));

const planned = (query_type: QueryType, term: string): Input => ({
  query_type,
  search_term: fitQuery(term, MAX_TERM),
  max_results: SEARCHES[query_type].planned,
});
