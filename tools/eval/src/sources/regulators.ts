import type { Facts } from '../facts.js';
import { sectionsOf, type Case, type Found } from './replay.js';

const fda = (query_type: string, replies: Record<string, string>, facts: (found: Found) => Facts): Case => ({
  name: Object.values(replies).join(' and '),
  replies,
  facts: async (trial) => facts(await trial.search('fda_database', { query_type, search_term: 'recorded' })),
});

const LABELS = { query_type: 'labels', search_term: 'recorded' };

const fdaFailure = (file: string, status: number, message: RegExp): Case => ({
  name: `openfda/${file}`,
  replies: { '/': { file: `openfda/${file}`, status } },
  facts: async (trial) => ({
    failure: [await trial.failure('fda_database', LABELS), message],
    attempts: [trial.requests.length, 1],
  }),
});

const ema = (query: string, facts: (fields: Record<string, unknown>) => Facts): Case => ({
  name: `ema/medicines-excerpt.json (${query})`,
  replies: { '/': 'ema/medicines-excerpt.json' },
  facts: async (trial) => facts((await trial.search('ema_database', { query })).at(0).fields),
});

const approval = ({ fields }: Found['records'][number]) => [
  fields.application_number,
  fields.brand_names,
  fields.approval_date,
];

export const regulatorCases: Case[] = [
  fda('labels', { '/': 'openfda/label-prescription.json' }, ({ at }) => ({
    brand: [at(0).fields.brand_name, 'Vyvanse'],
    application: [at(0).fields.application_number, 'NDA021977'],
    effective: [at(0).facts.published, '2015-04-01'],
    'boxed warning first': [at(0).text, /^.*\nBoxed warning\nWARNING: ABUSE AND DEPENDENCE/],
    'no warnings member': [sectionsOf(at(0)).includes('Warnings'), false],
  })),
  fda('labels', { '/': 'openfda/label-otc.json' }, ({ at, total }) => ({
    total: [total, 8006],
    brand: [at(0).fields.brand_name, 'Pain Reliever Extra Strength'],
    warnings: [sectionsOf(at(0)).includes('Warnings'), true],
    'boxed warning': [at(0).fields.has_boxed_warning, false],
  })),
  fda('adverse_events', { '/': 'openfda/event-count.json' }, ({ at, total }) => ({
    count: [at(0).fields.reactions, [{ term: 'MALIGNANT NEOPLASM PROGRESSION', count: 12016 }]],
    'no total': [total, undefined],
  })),
  fda(
    'adverse_events',
    { 'count=': 'openfda/event-count.json', '/': 'openfda/event-report.json' },
    ({ at, total }) => ({
      report: [at(1).identifiers.faers_report, '10003633'],
      outcome: [at(1).fields.outcomes, ['death']],
      'drug rows': [at(1).fields.drug_rows, 10],
      suspect: [at(1).fields.suspect_drugs, ['OMNISCAN']],
      total: [total, 59744],
    }),
  ),
  fda(
    'approvals',
    { 'skip=2': 'openfda/drugsfda-page2.json', '/': 'openfda/drugsfda-page1.json' },
    ({ at, total }) => ({
      total: [total, 3],
      first: [approval(at(0)), ['NDA213051', ['RYBELSUS'], '2019-09-20']],
      second: [approval(at(1)), ['NDA215256', ['WEGOVY'], '2021-06-04']],
      third: [approval(at(2)), ['NDA209637', ['OZEMPIC'], '2017-12-05']],
    }),
  ),
  fda('recalls', { '/': 'openfda/enforcement-food.json' }, ({ at }) => ({
    number: [at(0).identifiers.fda_recall, 'F-0924-2013'],
    class: [at(0).fields.classification, 'Class III'],
    status: [at(0).fields.status, 'Ongoing'],
  })),
  {
    name: 'openfda/no-matches-404.json',
    replies: { '/': { file: 'openfda/no-matches-404.json', status: 404 } },
    facts: async (trial) => ({ results: [(await trial.search('fda_database', LABELS)).records.length, 0] }),
  },
  fdaFailure('error-400.json', 400, /400 \(Sorting allowed/),
  fdaFailure('error-403.json', 403, /403 \(An invalid api_key/),
  fdaFailure('error-500-bad-query.json', 500, /status 500/),
  ema('Hirobriz Breezhaler', (fields) => ({
    authorised: [fields.authorisation_date, '2009-11-30'],
    status: [fields.status, 'Withdrawn'],
    areas: [fields.therapeutic_areas, ['Pulmonary Disease, Chronic Obstructive']],
  })),
  ema('enzalutamide', (fields) => ({
    status: [fields.status, 'Authorised'],
    authorised: [fields.authorisation_date, undefined],
    decision: [fields.latest_decision_date, '2026-01-09'],
  })),
  ema('Hervelous', (fields) => ({
    'never authorised': [
      [fields.status, fields.authorisation_date],
      ['Application withdrawn', undefined],
    ],
    areas: [fields.therapeutic_areas, ['Stomach Neoplasms', 'Breast Neoplasms']],
  })),
];
