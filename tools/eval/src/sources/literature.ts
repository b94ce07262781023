import type { Facts } from '../facts.js';
import { sectionsOf, textsOf, type Case, type Found, type Trial } from './replay.js';

const QUERY = { query: 'recorded', max_results: 100 };

const listedPmids = ({ requests }: Trial) =>
  /[?&]id=([\d,]+)/.exec(requests.join(' '))?.[1]?.split(',') ?? [];

const pubmed = (
  name: string,
  replies: Case['replies'],
  facts: (found: Found, trial: Trial) => Facts,
): Case => ({
  name,
  replies: { esearch: 'pubmed/esearch.json', efetch: 'pubmed/efetch-empty.xml', ...replies },
  facts: async (trial) => facts(await trial.search('pubmed_search', QUERY), trial),
});

type Check = Parameters<typeof pubmed>[2];

const esearch = (file: string, facts: Check) =>
  pubmed(`pubmed/${file}`, { esearch: `pubmed/${file}` }, facts);

const efetch = (file: string, facts: Check) => pubmed(`pubmed/${file}`, { efetch: `pubmed/${file}` }, facts);

/** Stands in for a paper that has a PMCID, but neither a DOI nor a structured abstract. */
const WITH_PMCID = {
  file: 'pubmed/efetch-no-abstract.xml',
  pick: (xml: string) => xml.replaceAll('IdType="doi"', 'IdType="other"'),
};

const fullText = (file: string, facts: Check) =>
  pubmed(`europepmc/${file}`, { efetch: WITH_PMCID, fullTextXML: `europepmc/${file}` }, facts);

function correctionAsWork(json: string): string {
  const { message } = JSON.parse(json) as { message: { items: { DOI: string }[] } };
  return JSON.stringify({ message: message.items.find(({ DOI }) => DOI === '10.1111/ijal.12281') });
}

export const literatureCases: Case[] = [
  esearch('esearch.json', ({ total }, trial) => ({
    count: [total, 3],
    ids: [listedPmids(trial), ['32150788', '29373119', '17427195']],
  })),
  esearch('esearch-dropped-term.json', ({ total, detail }, trial) => ({
    count: [total, 40362],
    ids: [listedPmids(trial).length, 100],
    'dropped term': [detail, /"p\.E1317Q" and dropped it/],
  })),
  esearch('esearch.xml', ({ total }, trial) => ({
    count: [total, 63],
    ids: [listedPmids(trial).length, 20],
    'first id': [listedPmids(trial)[0], '41282813'],
  })),
  esearch('esearch-empty.xml', ({ total, records }) => ({ count: [total, 0], records: [records.length, 0] })),
  efetch('efetch-structured.xml', ({ at }) => ({
    parts: [sectionsOf(at(0)).length, 7],
    'first and last': [sectionsOf(at(0)).join(), /^BACKGROUND,.*,BACTERIOLOGY$/],
    entity: [at(0).text, /α1/],
    authors: [at(0).facts.authors?.length, 9],
    'collective name': [at(0).facts.authors?.at(-1), /^Task and Finish Group/],
  })),
  efetch('efetch-markup.xml', ({ at }) => ({
    title: [at(0).title, /vitamin D3 supplementation/],
    parts: [sectionsOf(at(0)).length, 5],
    doi: [at(0).identifiers.doi, '10.1177/1352458517722646'],
  })),
  efetch('efetch-mathml.xml', ({ at }) => ({
    title: [at(0).title, /^A "Blood Relationship" Between/],
    mathml: [at(0).text, /O2max/],
    date: [at(0).facts.published, '2018'],
  })),
  efetch('efetch-no-abstract.xml', ({ at }) => ({
    'title only': [at(0).text, at(0).title],
    doi: [at(0).identifiers.doi, '10.2105/ajph.2022.306873'],
  })),
  efetch('efetch-two-records.xml', ({ at }) => ({
    'title only': [at(0).text, at(0).title],
    'no doi': [at(0).identifiers, { pmid: '12091962' }],
    date: [at(0).facts.published, '1990'],
    'second doi': [at(1).identifiers.doi, '10.1016/0005-2795(76)90109-4'],
  })),
  efetch('efetch-book.xml', ({ at }) => ({
    title: [at(0).title, 'CACNA1C-Related Disorders'],
    book: [at(0).facts.venue, 'GeneReviews®'],
    authors: [at(0).facts.authors?.length, 2],
    accession: [at(0).identifiers.bookshelf, 'NBK1403'],
  })),
  efetch('efetch-retracted.xml', ({ at }) => ({
    retracted: [at(0).retracted, true],
    notice: [at(0).facts.caveats?.join(), /41932355/],
    'title only': [at(0).text, at(0).title],
  })),
  efetch('efetch-empty.xml', ({ records }) => ({ records: [records.length, 0] })),
  {
    name: 'pubmed/efetch-error.xml',
    replies: { esearch: 'pubmed/esearch.json', efetch: 'pubmed/efetch-error.xml' },
    facts: async (trial) => ({
      failure: [await trial.failure('pubmed_search', QUERY), /Supplied id parameter is empty/],
    }),
  },
  {
    name: 'pubmed/error-rate-limit.json',
    replies: { esearch: { file: 'pubmed/error-rate-limit.json', status: 429 } },
    facts: async (trial) => ({
      'failure, without the caller’s address': [
        await trial.failure('pubmed_search', QUERY),
        /^(?!.*redacted).*rate limit/,
      ],
      retried: [trial.requests.length > 1, true],
    }),
  },
  fullText('fulltext-sections.xml', ({ at }) => ({
    doi: [at(0).identifiers.doi, '10.1186/s13007-021-00757-y'],
    sections: [sectionsOf(at(0)).filter((title) => title !== 'References').length, 5],
    order: [sectionsOf(at(0)).join(), /Conclusions,Methods/],
    references: [textsOf(at(0), 'reference').length, 22],
  })),
  fullText('fulltext-no-sections.xml', ({ at }) => ({
    body: [textsOf(at(0), 'paragraph').length > 1, true],
    references: [textsOf(at(0), 'reference').length, 8],
  })),
  {
    name: 'crossref/work-retracted.json',
    replies: { works: 'crossref/work-retracted.json' },
    async facts(trial) {
      const check = await trial.retraction('10.1016/S0140-6736(97)11096-0');
      return {
        retracted: [check?.retracted, true],
        notice: [check?.detail, /Retracted on 2010-02-06: doi 10\.1016\/s0140-6736\(10\)60175-4/],
        'first entry': [check?.detail, /^A correction/],
      };
    },
  },
  {
    name: 'crossref/list-with-update-to.json',
    replies: { works: { file: 'crossref/list-with-update-to.json', pick: correctionAsWork } },
    async facts(trial) {
      const check = await trial.retraction('10.1111/ijal.12281');
      return {
        retracted: [check?.retracted, false],
        corrects: [check?.detail, /correction for another paper: doi 10\.1111\/ijal\.12157/],
      };
    },
  },
  {
    name: 'crossref/not-found-404.txt',
    replies: { works: { file: 'crossref/not-found-404.txt', status: 404 } },
    async facts(trial) {
      const check = await trial.retraction('10.48550/arXiv.2304.05376');
      return { unknown: [check?.retracted, null], 'no failure': [check?.detail, /^Not found/] };
    },
  },
];
