import { planSeries, type AnalysisName } from '@warrant/analysis';
import type { CallWish } from '@warrant/contracts';
import { drugNames } from '@warrant/evidence';
import type { Given } from '../../given.js';
import { lacking } from '../../inputs.js';
import * as inputs from './inputs.js';
import { productsIn, queriesIn, reactionIn } from './subjects.js';

export const SERIES_TOOLS = ['series_analysis', 'pubmed_counts', 'faers_counts'];

const PURPOSES: Record<AnalysisName, string> = {
  anomalies: 'Fits the trend, season and shifts, and tests every value against them',
  trend: 'Measures and tests the trend, and looks for a season and for shifts',
  forecast: 'Fits a model, back-tests it, and forecasts with intervals',
  latest: 'Sets the latest value against those before, and against what they lead one to expect',
};

/** The calls that compute an analysis, and those that look for its context. Throws a Problem that names what is missing. */
export function seriesCalls(analysis: AnalysisName, given: Given): CallWish[] {
  const asked = { analysis, horizon: analysis === 'forecast' ? given.input(inputs.horizon) : undefined };
  const query = given.input(inputs.context);
  const library = query ? [{ tool: 'rag_search', query, purpose: 'What could explain the figures' }] : [];
  const [document] = given.documents(inputs.data);
  if (!document) return [...countCalls(asked, given), ...library];

  const decimal = given.input(inputs.decimal);
  const columns = planSeries(document.tables, {
    ...{ ...asked, decimal, goal: given.goal },
    table: given.input(inputs.table),
    time_column: given.input(inputs.timeColumn),
    value_columns: given.input(inputs.valueColumns),
  });
  const input = { analysis, ...columns, horizon: asked.horizon, decimal, document_id: document.document_id };
  return [{ tool: 'series_analysis', input, purpose: PURPOSES[analysis] }, ...library];
}

function countCalls(asked: { analysis: AnalysisName }, given: Given): CallWish[] {
  const { goal } = given;
  const named = given.input(inputs.source);
  const spoken = named ? [named] : inputs.sourcesIn(goal);
  // To watch a drug is to watch both what is written and what is reported of it.
  const watchesDrug = asked.analysis === 'latest' && drugNames(goal).length > 0;
  const sources = spoken.length === 0 && watchesDrug ? (['pubmed', 'openfda'] as const) : spoken;
  if (sources.length === 0) throw lacking([inputs.data], 'There is no one series to analyse.');

  const shared = { ...asked, from_year: given.input(inputs.fromYear) };
  const purpose = PURPOSES[asked.analysis];
  const reaction = given.input(inputs.reaction) ?? reactionIn(goal);
  const calls = sources.flatMap((source) => {
    const subjects =
      given.input(inputs.subjects) ?? (source === 'pubmed' ? queriesIn(goal) : productsIn(goal));
    if (subjects.length === 0) throw lacking([inputs.subjects], 'The goal does not say what to count.');
    return subjects.map((subject) =>
      source === 'pubmed'
        ? { subject, call: { tool: 'pubmed_counts', input: { query: subject, ...shared }, purpose } }
        : { subject, call: { tool: 'faers_counts', input: { drug: subject, reaction, ...shared }, purpose } },
    );
  });
  const reading = [...new Set(calls.map(({ subject }) => subject))].map((subject) => ({
    tool: 'pubmed_search',
    input: { query: [subject, reaction].filter(Boolean).join(' '), max_results: 8 },
    purpose: 'What could explain the figures',
  }));
  return [...calls.map(({ call }) => call), ...reading];
}
