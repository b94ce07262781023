import {
  addDocument,
  cleanEnvironment,
  entryPoint,
  freePort,
  Process,
  runMission,
  serveLoopback,
  StandInPubmed,
  Warrant,
} from '@warrant/testing';
import { risOf, search } from './documents.fixture.js';

const PAPER = {
  pmid: '71',
  doi: '10.1000/zorvex',
  title: 'Zorvex for rash',
  abstract: 'We gave zorvex to 40 adults. Zorvex cleared the rash in 30 of 40 adults.',
};
const GOAL = 'Does zorvex clear the rash?';

const PAGES = {
  results: [{ url: 'https://example.org/a', title: 'Zorvex news', content: 'Zorvex was launched.' }],
};
/** What each provider answers to any request. */
const REPLIES = {
  clinical_trials: {
    totalCount: 1,
    studies: [
      { protocolSection: { identificationModule: { nctId: 'NCT00000001', briefTitle: 'Zorvex trial' } } },
    ],
  },
  openfda: {
    meta: { results: { total: 1 } },
    results: [
      { set_id: 's', openfda: { generic_name: ['ZORVEX'] }, boxed_warning: ['Zorvex can harm the liver.'] },
    ],
  },
  ema: { data: [{ category: 'Human', name_of_medicine: 'Zorvex', medicine_status: 'Authorised' }] },
  patents: {
    count: 1,
    patentFileWrapperDataBag: [
      { applicationNumberText: '1', applicationMetaData: { inventionTitle: 'Zorvex inhaler' } },
    ],
  },
  web: PAGES,
  news: PAGES,
};

const OUTSIDE_CALLS = {
  pubmed_search: (query) => ({ query }),
  clinical_trial_search: (query) => ({ query }),
  fda_database: (search_term) => ({ query_type: 'labels', search_term }),
  ema_database: (query) => ({ query }),
  patent_search: (query) => ({ query }),
  web_search: (query) => ({ query }),
  news_search: (query) => ({ query }),
};
const LOCAL_CALLS = {
  rag_search: [{ query: 'zorvex' }, { text: PAPER.abstract }],
  calculator: [{ expression: '2 mg/kg * 70 kg' }, { value: 140, unit: 'mg' }],
  statistical_analysis: [
    { method: 'describe', values: [1, 2, 3] },
    { n: 3, mean: 2, sd: 1 },
  ],
  nlp_processor: [{ text: 'Give metformin.' }, { drugs: ['metformin'] }],
  formatter: [
    { kind: 'table', columns: ['Arm'], rows: [['A']] },
    { formatted: expect.stringContaining('| Arm') },
  ],
  visualizer: [
    { chart: 'bar', title: 'Rash', bars: [{ label: 'A', value: 1 }] },
    { svg: expect.stringContaining('<svg') },
  ],
};

/** The missions on series call these, and their tests cover them. */
const SERIES_TOOLS = ['series_analysis', 'pubmed_counts', 'faers_counts'];

let warrant, client, pubmed, providers, requests;

beforeAll(async () => {
  pubmed = await StandInPubmed.start();
  providers = await serveLoopback(({ url }, _body, response) => {
    requests.push(url);
    response.end(JSON.stringify(REPLIES[url.split('/')[1]]));
  });
});
beforeEach(async () => {
  requests = [];
  Object.assign(pubmed, { papers: [PAPER], intercept: undefined }).terms.length = 0;
  client = await warrant.tenant();
});
afterAll(() => Promise.all([pubmed.close(), providers.close()]));

describe('with every source switched on', () => {
  beforeAll(async () => {
    const settings = Object.keys(REPLIES).flatMap((name) =>
      Object.entries({ BASE_URL: `${providers.url}/${name}`, RATE: '1000', API_KEY: 'key' }).map(
        ([setting, value]) => [`${name.toUpperCase()}_${setting}`, value],
      ),
    );
    const WARRANT_SOURCES = ['pubmed', ...Object.keys(REPLIES)].join();
    warrant = await Warrant.start({
      topology: 'servers',
      env: { ...pubmed.env, ...Object.fromEntries(settings), WARRANT_SOURCES },
    });
  });
  afterAll(() => warrant.stop());

  it('lists the 16 tools, each with its schemas', async () => {
    const { items } = await client.json('GET', '/api/tools');
    expect(items.map(({ id }) => id).sort()).toEqual(
      [...Object.keys({ ...OUTSIDE_CALLS, ...LOCAL_CALLS }), ...SERIES_TOOLS].sort(),
    );
    expect(items).toHaveLength(16);
    for (const tool of items)
      expect(tool).toMatchObject({
        configured: true,
        input_schema: expect.any(Object),
        output_schema: expect.any(Object),
      });
  });

  it.each(Object.entries(OUTSIDE_CALLS))('answers %s', async (id, inputFor) => {
    expect(await client.callTool(id, inputFor('zorvex'))).toMatchObject({
      status: 'ok',
      results: [{ title: expect.stringMatching(/zorvex/i), text: expect.stringMatching(/zorvex/i) }],
    });
  });

  it.each(Object.entries(LOCAL_CALLS))('answers %s', async (id, [input, result]) => {
    await addDocument(client, 'a.txt', PAPER.abstract);
    expect(await client.callTool(id, input)).toMatchObject({ status: 'ok', results: [result] });
  });

  it('refuses a wrong input, an unknown tool and a viewer', async () => {
    const viewer = warrant.clientFor((await client.createKey({ name: 'v', role: 'viewer' })).api_key);
    await expect(client.callTool('pubmed_search', { query: 7 })).rejects.toMatchObject({ status: 422 });
    await expect(client.callTool('oracle', {})).rejects.toMatchObject({ status: 404 });
    await expect(viewer.callTool('pubmed_search', { query: 'zorvex' })).rejects.toMatchObject({
      status: 403,
    });
    expect(pubmed.terms).toEqual([]);
  });

  it('passes an input and a reply that are too large for one message', async () => {
    const abstract = 'Zorvex cleared the rash. '.repeat(400).trim();
    pubmed.papers = Array.from({ length: 150 }, (_, index) => ({
      pmid: String(index + 1),
      title: 'Zorvex',
      abstract,
    }));
    const reply = await client.callTool('pubmed_search', { query: 'zorvex', max_results: 150 });
    expect(reply.results).toHaveLength(150);
    expect(JSON.stringify(reply).length).toBeGreaterThan(2 ** 20);

    const values = Array(100_000).fill(1234.5678);
    const described = await client.callTool('statistical_analysis', { method: 'describe', values });
    expect(described.results).toMatchObject([{ n: 100_000 }]);
  });

  it.each([
    ['personal data', 'zorvex ann.okoro@example.org'],
    ['confidential terms', 'zorvex project NIGHTJAR'],
  ])('sends no query that holds %s', async (cause, query) => {
    await client.json('PATCH', '/api/settings', { confidential_terms: ['Project Nightjar'] });
    for (const [id, inputFor] of Object.entries(OUTSIDE_CALLS)) {
      expect(await client.callTool(id, inputFor(query))).toEqual({
        status: 'refused',
        results: [],
        detail: expect.stringContaining(cause),
      });
    }
    expect([...requests, ...pubmed.terms]).toEqual([]);
    expect((await search(client, query)).status).toBe('empty');
  });
});

describe('with PubMed alone', () => {
  const RATE = 20;
  let env;
  beforeAll(async () => {
    env = {
      ...pubmed.env,
      WARRANT_SOURCES: 'pubmed,web',
      WEB_BASE_URL: `${providers.url}/web`,
      PUBMED_RATE: String(RATE),
    };
    warrant = await Warrant.start({ topology: 'servers', env });
  });
  afterAll(() => warrant.stop());

  const checkRetractions = async ({ document_id }) =>
    (await client.json('POST', `/api/documents/${document_id}/retractions`)).items.map(
      ({ retracted }) => retracted,
    );

  it('neither calls nor plans a tool that is switched off or has no key', async () => {
    expect(await client.callTool('web_search', { query: 'zorvex' })).toMatchObject({
      status: 'not_configured',
      detail: expect.stringContaining('WEB_API_KEY'),
    });
    expect((await client.callTool('ema_database', { query: 'zorvex' })).status).toBe('not_configured');
    const { events } = await runMission(client, { goal: GOAL });
    const planned = events
      .filter(({ type }) => type === 'plan_generated')
      .flatMap(({ alternatives }) =>
        alternatives.flatMap(({ steps }) => steps.flatMap(({ job }) => job.tool ?? [])),
      );
    expect(new Set(planned)).toEqual(new Set(['pubmed_search', 'rag_search']));
    expect(requests).toEqual([]);
  });

  it("screens a session's queries too, and says so in the report", async () => {
    await client.json('PATCH', '/api/settings', { confidential_terms: ['zorvex'] });
    await addDocument(client, 'a.txt', PAPER.abstract);
    const { session_id } = await runMission(client, { goal: GOAL });
    expect((await client.report(session_id)).search_log).toContainEqual(
      expect.objectContaining({ tool: 'pubmed_search', status: 'refused' }),
    );
    expect(pubmed.terms.join()).not.toMatch(/zorvex/i);
  });

  it('takes the same paper from the library and from PubMed as one source', async () => {
    await addDocument(client, 'a.ris', risOf([{ ...PAPER, doi: PAPER.doi.toUpperCase() }]));
    const { sources, search_log } = await client.report(
      (await runMission(client, { goal: GOAL })).session_id,
    );
    expect(new Set(search_log.filter(({ kept }) => kept > 0).map(({ tool }) => tool)).size).toBe(2);
    expect(sources).toMatchObject([{ title: PAPER.title }]);
  });

  it.each(['PubMed', 'the library'])('marks that source retracted when only %s knows', async (knower) => {
    const document = await addDocument(client, 'a.ris', risOf([PAPER]));
    pubmed.papers = [{ ...PAPER, retracted: true }];
    if (knower === 'the library') {
      await checkRetractions(document);
      pubmed.papers = [PAPER];
    }
    const { session_id } = await runMission(client, { goal: GOAL });
    expect(await client.source(session_id, 'S1')).toMatchObject({ title: PAPER.title, retracted: true });
    await expect(client.source(session_id, 'S2')).rejects.toMatchObject({ status: 404 });
    expect((await client.report(session_id)).claims).toEqual([]);
  });

  it('checks references only when asked, and leaves what nobody knows unknown', async () => {
    const withdrawn = { ...PAPER, pmid: '72', doi: '10.1000/withdrawn', retracted: true };
    pubmed.papers = [PAPER, withdrawn];
    const references = [PAPER, withdrawn, { ...PAPER, doi: '10.1000/unheard' }, { ...PAPER, doi: undefined }];
    const document = await addDocument(client, 'a.ris', risOf(references));
    const standings = async () => (await search(client, 'zorvex')).results.map(({ retracted }) => retracted);
    expect(await standings()).toEqual([null, null, null, null]);
    expect(pubmed.terms).toEqual([]);

    expect(await checkRetractions(document)).toEqual([false, true, null, null]);
    expect(await standings()).toEqual([false, true, null, null]);

    pubmed.intercept = (response) => response.writeHead(400).end();
    expect(await checkRetractions(document)).toEqual([null, true, null, null]);
  });

  it("keeps PubMed's rate across two replicas", async () => {
    const PORT = String(await freePort());
    const replica = await new Process([process.execPath, entryPoint('tool-executor')], /"Listening"/, {
      env: { ...cleanEnvironment(), ...warrant.sandbox.env, ...env, PORT },
    }).start();
    try {
      const calls = 40;
      pubmed.papers = [];
      const started = performance.now();
      await Promise.all(
        Array.from({ length: calls }, (_, index) =>
          client.callTool('pubmed_search', { query: `zorvex ${index}` }),
        ),
      );
      // A busy machine only makes this longer. With a line each, the replicas would take about half as long.
      expect(performance.now() - started).toBeGreaterThan((1000 * (calls - 1)) / RATE);
      expect(pubmed.terms).toHaveLength(calls);

      const metrics = await (await fetch(`http://127.0.0.1:${PORT}/metrics`)).text();
      const served = Number(/tool="pubmed_search",status="empty".*\} (\d+)/.exec(metrics)?.[1]);
      expect(served).toBeGreaterThan(0);
      expect(served).toBeLessThan(calls);
    } finally {
      await replica.stop('SIGKILL');
    }
  });
});
