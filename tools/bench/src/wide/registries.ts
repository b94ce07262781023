import { serveLoopback, type Loopback } from '@warrant/testing';
import type { writePaper } from '../workload/prose.js';
import { DRUG } from './feature.js';

type Paper = ReturnType<typeof writePaper>;

const SOURCES = ['clinical_trials', 'openfda', 'ema', 'patents', 'web', 'news'];
const NEED_A_KEY = ['PATENTS', 'WEB', 'NEWS'];
const ONE_IN = 100;

/** Stands in for every outside source but PubMed. Whatever is asked, each has one record for each of `papers`. */
export class Registries {
  papers: Paper[] = [];
  private server?: Loopback;

  static async start(): Promise<Registries> {
    const registries = new Registries();
    registries.server = await serveLoopback(({ url = '' }, _body, response) =>
      response.end(JSON.stringify(registries.answer(new URL(url, 'http://127.0.0.1')))),
    );
    return registries;
  }

  get env(): Record<string, string> {
    const settings = SOURCES.map((source) => source.toUpperCase()).flatMap((name) => [
      [`${name}_BASE_URL`, this.server?.url ?? ''],
      [`${name}_RATE`, '10000'],
      ...(NEED_A_KEY.includes(name) ? [[`${name}_API_KEY`, 'any']] : []),
    ]);
    return Object.fromEntries([...settings, ['WARRANT_SOURCES', ['pubmed', ...SOURCES].join()]]) as Record<
      string,
      string
    >;
  }

  async close(): Promise<void> {
    await this.server?.close();
  }

  private answer({ pathname, searchParams: asked }: URL): object {
    const total = this.papers.length;
    const from = Number(asked.get('pageToken') ?? asked.get('skip') ?? asked.get('offset'));
    const to = from + Number(asked.get('pageSize') ?? asked.get('limit') ?? total);
    const page = (write: (paper: Paper, number: number) => object) =>
      this.papers.slice(from, to).map((paper, index) => write(paper, from + index));

    if (pathname === '/studies')
      return { studies: page(trial), totalCount: total, nextPageToken: to < total ? String(to) : undefined };
    if (pathname === '/drug/label.json') return { meta: { results: { total } }, results: page(label) };
    if (pathname.startsWith('/patent')) return { count: total, patentFileWrapperDataBag: page(patent) };
    if (pathname === '/search') return { results: page(webPage) };
    return { data: pathname.includes('medicines_json') ? page(medicine) : [] };
  }
}

const trial = ({ title, abstract }: Paper, number: number) => ({
  protocolSection: {
    identificationModule: { nctId: `NCT0${String(1_000_000 + number)}`, briefTitle: title },
    statusModule: { overallStatus: 'COMPLETED' },
    descriptionModule: { briefSummary: abstract },
    eligibilityModule: { eligibilityCriteria: abstract.replaceAll('. ', '.\n* ') },
  },
});

const label = ({ abstract }: Paper, number: number) => ({
  set_id: `label-${number}`,
  openfda: { generic_name: [DRUG] },
  warnings_and_cautions: [`${abstract} `.repeat(10)],
  adverse_reactions: [`${abstract} `.repeat(10)],
});

const patent = ({ title }: Paper, number: number) => ({
  applicationNumberText: String(16_000_000 + number),
  applicationMetaData: { inventionTitle: title, filingDate: '2021-01-01' },
});

const webPage = ({ title, abstract }: Paper, number: number) => ({
  url: `https://news.example/${number}`,
  title,
  content: abstract,
});

const medicine = ({ abstract }: Paper, number: number) => ({
  category: 'Human',
  name_of_medicine: `Brand ${number}`,
  ema_product_number: `EMEA/H/C/${number}`,
  medicine_status: 'Authorised',
  active_substance: number % ONE_IN === 0 ? DRUG : 'another',
  therapeutic_indication: abstract,
});
