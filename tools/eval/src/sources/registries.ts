import type { Facts } from '../facts.js';
import type { Case, Found } from './replay.js';

const searching = (tool: string, file: string, query: string, facts: (found: Found) => Facts): Case => ({
  name: file,
  replies: { '/': file },
  facts: async (trial) => facts(await trial.search(tool, { query })),
});

const study = (file: string, nct: string, facts: (found: Found) => Facts) =>
  searching('clinical_trial_search', `clinicaltrials/${file}`, nct, facts);

export const registryCases: Case[] = [
  {
    name: 'clinicaltrials/search-page1.json and search-page2.json',
    replies: { pageToken: 'clinicaltrials/search-page2.json', studies: 'clinicaltrials/search-page1.json' },
    async facts(trial) {
      const { records, at, total } = await trial.search('clinical_trial_search', {
        query: 'Phelan-McDermid Syndrome',
      });
      const tokens = trial.requests.map((request) => /pageToken=([^&]+)/.exec(request)?.[1]);
      return {
        total: [total, 21],
        first: [at(0).identifiers.nct, 'NCT02710084'],
        phases: [
          records.find(({ identifiers }) => identifiers.nct === 'NCT05105685')?.fields.phases,
          ['PHASE1', 'PHASE2'],
        ],
        token: [tokens[1], /dnDeTsPkw$/],
        'first of page 2': [at(5).identifiers.nct, 'NCT05187377'],
        'further token': [tokens[2] !== undefined && tokens[2] !== tokens[1], true],
      };
    },
  },
  study('study-with-results.json', 'NCT02552212', ({ at }) => ({
    phase: [at(0).fields.phases, ['PHASE3']],
    enrolled: [at(0).facts.sample_size, 317],
    outcomes: [at(0).fields.posted_outcomes, 31],
    placebo: [at(0).text, /Posted results\n.* 7\.0% of subjects \(n=158\) in Placebo/],
    treated: [at(0).text, /Posted results\n.* 47\.2% of subjects \(n=159\) in CZP/],
    'odds ratio': [at(0).text, /Odds Ratio \(OR\) 15\.231 \(95% CI 7\.336 to 31\.623\), p<0\.001/],
    'serious events': [
      at(0).text,
      /, serious adverse events occurred in 4\/158 participants in Placebo \(SS\), 8\/159 participants in CZP/,
    ],
  })),
  study('study-observational-results.json', 'NCT05594173', ({ at }) => ({
    phases: [at(0).fields.phases, []],
    groups: [/Posted results\n(.*)/.exec(at(0).text)?.[1]?.match(/n=\d+/g)?.length, 6],
    carrot: [
      at(0).text,
      /was 22 number of chewing cycles \(standard deviation 11; n=14\) in Healthy Participants: Carrot/,
    ],
    analyses: [at(0).text.includes('the analysis of'), false],
  })),
  study('study-withdrawn.json', 'NCT00973089', ({ at }) => ({
    status: [at(0).fields.status, 'WITHDRAWN'],
    reason: [at(0).text, /is withdrawn; the reason given is: \w/],
    enrolment: [at(0).fields.enrolment, 0],
    start: [at(0).fields.start_date, '2010-05'],
    results: [at(0).fields.has_results, false],
  })),
  searching('patent_search', 'patents/odp-search.json', 'artificial intelligence', ({ at }) => ({
    application: [at(0).identifiers.us_application, '18597857'],
    filed: [at(0).fields.filing_date, '2024-03-06'],
    published: [at(0).identifiers.us_publication, 'US20240362478A1'],
    granted: [at(0).fields.granted, false],
  })),
  searching('patent_search', 'patents/odp-granted.json', 'nerve stimulation', ({ at }) => ({
    patent: [at(0).identifiers.us_patent, '10765880'],
    status: [at(0).fields.status, 'Patented Case'],
    applicant: [at(0).facts.maker, 'BTL Medical Technologies S.R.O.'],
  })),
  ...['web_search', 'news_search'].map((tool) =>
    searching(tool, 'web-news/tavily-search.json', 'attention mechanisms', ({ records, at }) => ({
      results: [records.length, 2],
      first: [at(0).url, 'https://arxiv.org/abs/2601.03329'],
      dates: [records.some(({ facts }) => facts.published), false],
    })),
  ),
];
