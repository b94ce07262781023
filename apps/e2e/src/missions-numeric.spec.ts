import { addDocument, runMission, serveLoopback, StandInModel, Warrant } from '@warrant/testing';

const YEAR = new Date().getUTCFullYear();
const monthOf = (at) => `${2015 + Math.floor(at / 12)}-${String((at % 12) + 1).padStart(2, '0')}`;
const wobble = (at) => ((at * at * 31) % 7) - 3;
const sales = (at) => Math.round(400 + 5 * at + 60 * Math.sin((at * Math.PI) / 6));
const MONTHS = Array.from({ length: 60 }, (_, at) => ({
  sales: sales(at) + wobble(at),
  returns: 300 + at + wobble(at + 2) + (at === 20 ? 35 : 0),
  complaints: at === 59 ? 90 : 40 + wobble(at + 4),
}));

const CLEAN = [
  'month,sales,returns,complaints',
  ...MONTHS.map((one, at) => [monthOf(at), ...Object.values(one)].join()),
].join('\n');
const AS_SAVED = [
  'Quarterly review, all regions;;;;',
  ';;;;',
  'Year;Month;sales;returns;complaints',
  ...MONTHS.map((one, at) =>
    [...monthOf(at).split('-').map(Number), ...Object.values(one)].join(';'),
  ).toSpliced(24, 0, ''),
  'Total;;32850;19800;2450',
].join('\r\n');

/** PubMed, with ten more papers every year, and FAERS, with a cluster of reports in one month. */
const answer = ({ url }, _body, response) => {
  const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
  const year = Number(searchParams.get('mindate')?.slice(0, 4) ?? 0);
  const results = Array.from({ length: 31 }, (_, at) => ({
    time: `${YEAR - 3 + Math.floor(at / 12)}${monthOf(at).slice(5)}15`,
    count: at === 14 ? 200 : 50 + wobble(at),
  }));
  const esearchresult = { count: String(Math.max(0, 10 * (year - YEAR + 13))), idlist: [] };
  response.end(JSON.stringify(pathname.endsWith('esearch.fcgi') ? { esearchresult } : { results }));
};

describe.each(['extractive', 'model'])('in %s mode', (mode) => {
  let warrant, client, model, sources, table;

  beforeAll(async () => {
    [model, sources] = [await StandInModel.start(), await serveLoopback(answer)];
    const env = {
      WARRANT_SOURCES: 'pubmed,openfda',
      PUBMED_BASE_URL: sources.url,
      OPENFDA_BASE_URL: sources.url,
      PUBMED_RATE: '10000',
    };
    warrant = await Warrant.start({
      topology: 'servers',
      env: { ...env, ...(mode === 'model' && model.env) },
    });
    client = await warrant.tenant();
    table = (await addDocument(client, 'figures.csv', CLEAN)).document_id;
  });
  afterAll(() => Promise.all([warrant?.stop(), model.close(), sources.close()]));

  async function run(mission, goal, document_ids = [table], status = 'complete') {
    const { session_id, ending } = await runMission(client, { goal, mission, document_ids });
    expect(ending.status).toBe(status);
    const report = await client.report(session_id);
    const claimOf = (id) => report.claims.find(({ claim_id }) => claim_id === id);
    const blocks = (heading) => report.sections.find((section) => section.heading === heading)?.blocks ?? [];
    const ofType = (heading, type) => blocks(heading).find((block) => block.type === type);
    return {
      ...{ session_id, report, blocks, ofType },
      said: (heading) =>
        blocks(heading)
          .flatMap(({ text, claim_ids }) => text ?? claim_ids?.map((id) => claimOf(id).text) ?? [])
          .join(' '),
      rows: (heading) =>
        ofType(heading, 'table').rows.map((row) =>
          row.map((cell) => cell.text ?? claimOf(cell.claim_ids[0]).text),
        ),
    };
  }

  it('anomaly_detection finds the value that its trend does not explain', async () => {
    const { said, rows, ofType, blocks } = await run('anomaly_detection', 'Were returns ever unusual?');
    expect(said('Bottom line')).toContain(
      `In ${monthOf(20)}, "returns" was unusually high: ${MONTHS[20].returns}`,
    );
    expect(rows('Anomalies').map(([period]) => period)).toEqual([monthOf(20)]);
    expect(ofType('Anomalies', 'chart').drawing.description).toContain(`Ringed: ${monthOf(20)}.`);
    expect(blocks('What to look into').length > 0).toBe(mode === 'model');
  });

  it('trend_analysis measures the trend and the season, however the table was saved', async () => {
    const clean = await run('trend_analysis', 'What is the trend in sales?');
    expect(Number(/rose on average by ([\d.]+) per year/.exec(clean.said('Bottom line'))[1])).toBeCloseTo(
      60,
      0,
    );
    expect(clean.said('Shifts and season')).toContain('peaks in April');
    expect(clean.rows('Period by period')).toHaveLength(5);

    const { document_id } = await addDocument(client, 'saved.csv', AS_SAVED);
    const saved = await run('trend_analysis', 'What is the trend in sales?', [document_id]);
    expect(saved.said('Direction and pace')).toBe(clean.said('Direction and pace'));
  });

  it("forecast reaches the goal's horizon, and each figure opens onto the tool's result", async () => {
    const { session_id, report, rows, said, ofType } = await run(
      'forecast',
      'Forecast sales for the next 24 months',
    );
    expect(rows('Forecast').map(([period]) => period)).toEqual(
      Array.from({ length: 24 }, (_, step) => monthOf(60 + step)),
    );
    rows('Forecast').forEach(([, , lower, upper], step) => {
      expect([Number(lower) < sales(60 + step), sales(60 + step) < Number(upper)]).toEqual([true, true]);
    });
    expect(said('Back-test')).toContain('did better than repeating the last cycle');
    expect(ofType('Forecast', 'chart').drawing.svg).toMatch(/^<svg/);

    const source = await client.source(session_id, report.sources[0].source_id);
    expect(source).toMatchObject({ kind: 'computation', tool: 'series_analysis' });
    for (const { kind, text, citations } of report.claims.filter(({ quoted }) => quoted)) {
      expect(kind).toBe('computed');
      expect(citations.map(({ start, end }) => source.text.slice(start, end)).join(' ')).toContain(text);
    }
  });

  it('monitoring_dashboard shows every indicator, the one out of range first', async () => {
    const { said, rows, blocks } = await run('monitoring_dashboard', 'How do things stand?');
    expect(said('Bottom line')).toMatch(
      /^Outside the expected range: 1 of 3 indicators\. In 2019-12, "complaints" was 90/,
    );
    expect(rows('Indicators').map((row) => [row[0], row[2], row[3], row.at(-1)])).toEqual(
      ['complaints', 'sales', 'returns'].map((name, index) => [
        name,
        `${MONTHS[59][name]}`,
        `${MONTHS[58][name]}`,
        index === 0 ? 'above range' : 'within range',
      ]),
    );
    expect(blocks('Over time').filter(({ type }) => type === 'chart')).toHaveLength(3);
  });

  it("works on a source's counts, without the unfinished period", async () => {
    const papers = await run('trend_analysis', 'How has the number of papers on zorvatide changed?', []);
    expect(papers.said('Bottom line')).toContain(
      `From ${YEAR - 12} to ${YEAR - 1}, the count of papers on "zorvatide" rose on average by 10 per year`,
    );

    const reports = await run('anomaly_detection', 'Any spike in adverse event reports for zorvatide?', []);
    expect(reports.rows('Anomalies').map(([period]) => period)).toEqual([`${YEAR - 2}-03`]);
    expect(reports.said('Bottom line')).toContain(`to ${YEAR - 1}-06,`);
    expect(reports.said('Cautions')).toContain('Counts are not rates');
  });

  it('quotes an attached note beside the figures, and never the table itself', async () => {
    const note = 'Returns rose in September 2016, after a faulty batch of pens was recalled.';
    const { document_id } = await addDocument(client, 'note.md', `# Returns of pens\n\n${note}`);
    const { said, report } = await run('anomaly_detection', 'Why did returns rise?', [table, document_id]);
    expect(said('Related reading')).toBe(note);
    expect(report.sources.map(({ kind }) => kind)).not.toContain('table');
  });

  it('is partial, and says why, when a source has too little', async () => {
    const { report } = await run('forecast', `Forecast papers on zorvatide since ${YEAR - 3}`, [], 'partial');
    expect(report.gaps).toContainEqual({
      reason: 'incomplete',
      detail: expect.stringContaining('at least 8 values'),
    });
  });

  it.each([
    ['Forecast it', true, 'value_columns'],
    ['Forecast sales', false, 'data'],
    ['Forecast the number of papers', false, 'subjects'],
  ])('names what "%s" lacks', async (goal, hasTable, name) => {
    await expect(
      client.start({ goal, mission: 'forecast', document_ids: hasTable ? [table] : [] }),
    ).rejects.toMatchObject({ status: 422, facts: { missing: [name] } });
  });
});
