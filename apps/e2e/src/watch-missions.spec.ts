import { addDocument, runMission } from '@warrant/testing';
import { deliver, scripted } from './deliverables.fixture.js';
import { markdownOf } from './mission.fixture.js';
import {
  approvedWatch,
  asked,
  bottomLine,
  GOAL,
  headings,
  NCT,
  rowsOf,
  runAgain,
  useWatchedWorld,
} from './watches.fixture.js';

const ALERTS = `Alert ID,Product,Severity,Description
1,Zorvastatin,Low,Carton arrived dented
2,Quellimab,,Patient died after an infusion
3,zorvastatin,High,Liver failure in a trial participant
4,Zorvastatin,Low,Carton arrived dented
5,Quellimab,,Leaflet has a misprint
`;

const recall = (recall_number, classification, reason_for_recall) => ({
  recall_number,
  classification,
  reason_for_recall,
  product_description: 'Zorvastatin tablets',
});

const textsOf = (rows) => rows.map((row) => row.map(({ text, type }) => text ?? type));

async function reportOn(client, request) {
  const { session_id } = await runMission(client, request);
  return { session_id, ...(await client.report(session_id)) };
}

async function triage(client, name, content) {
  const { document_id } = await addDocument(client, name, content);
  return reportOn(client, {
    goal: 'Triage these zorvastatin alerts',
    mission: 'alert_triage',
    document_ids: [document_id],
  });
}

describe('with no model', () => {
  const world = useWatchedWorld({ extractive: true });

  it('change_detection lays down a baseline, and then reports what differs from it', async () => {
    const { client } = world;
    const first = await reportOn(client, { goal: GOAL, mission: 'change_detection' });
    expect(bottomLine(first)).toMatch(/^There is no earlier run .* baseline, of 4 sources/);
    expect(rowsOf(first, 'baseline')).toHaveLength(4);

    world.facts.hasResults = true;
    const request = { goal: GOAL, mission: 'change_detection', inputs: { earlier: first.session_id } };
    expect(asked(await runMission(client, request))).toEqual(['plan_approval', 'final_review']);
    const second = await reportOn(client, request);
    expect(bottomLine(second)).toContain(', 1 trial posted results.');
    expect(second.sections.find(({ section_id }) => section_id === 'bearing').blocks[0].text).toContain(
      'calls for judgement',
    );
  });

  it('change_detection refuses an earlier session that is not there', async () => {
    const request = { goal: GOAL, mission: 'change_detection', inputs: { earlier: 'last week' } };
    await expect(world.client.start(request)).rejects.toMatchObject({ status: 404 });
  });

  it('change_detection does not call a search whole when it matches more than is read', async () => {
    const { client, pubmed } = world;
    pubmed.papers = Array.from({ length: 25 }, (_, index) => ({
      ...pubmed.papers[1],
      pmid: String(9100000 + index),
    }));
    const { watch } = await approvedWatch(client);
    const report = await client.report((await runAgain(client, watch)).session_id);
    expect(bottomLine(report)).toMatch(
      /^In what could be checked, .* 1 search matches more records than are read/,
    );
  });

  it('alert_triage ranks a table by its stated levels, merges repeats, and leaves the rest to a person', async () => {
    const report = await triage(world.client, 'week-12.csv', ALERTS);
    expect(bottomLine(report)).toMatch(
      /^4 alerts in 2 groups: 1 high, 2 not rated and 1 low\. The file has 5 entries.*calls for judgement/,
    );
    expect(textsOf(rowsOf(report, 'register'))).toEqual([
      ['1', 'not rated', 'Quellimab', expect.stringContaining('Patient died'), '1', '–'],
      ['2', 'high', 'Zorvastatin', expect.stringContaining('Liver failure'), '1', 'High'],
      ['3', 'not rated', 'Quellimab', expect.stringContaining('misprint'), '1', '–'],
      ['4', 'low', 'Zorvastatin', expect.stringContaining('dented'), '2 (rows 2, 5)', 'Low'],
    ]);
    expect(report.status).toBe('complete');
  });

  it("alert_triage takes the sources' own recalls, warnings and retractions when it is given no list", async () => {
    world.facts.recalls = [
      recall('D-0001-2027', 'Class III', 'A misprint'),
      recall('D-0002-2027', 'Class I', 'Glass in vials'),
    ];
    world.pubmed.papers[0].retracted = true;
    const report = await reportOn(world.client, {
      goal: 'What needs attention about zorvastatin?',
      mission: 'alert_triage',
    });
    const rows = textsOf(rowsOf(report, 'register')).map(([, priority, group]) => `${priority} ${group}`);
    expect([rows[0], rows.slice(1, 3).sort(), rows[3]]).toEqual([
      'critical Recalls',
      ['high Boxed warnings', 'high Retractions'],
      'low Recalls',
    ]);
    expect(report.claims[0].text).toContain('Glass in vials');
  });

  it('a watch on alert_triage ranks the alerts again at each run', async () => {
    const { client } = world;
    const { document_id } = await addDocument(client, 'alerts.csv', ALERTS);
    const { watch } = await approvedWatch(client, { mission: 'alert_triage', document_ids: [document_id] });
    const again = await runAgain(client, watch);
    const report = await client.report(again.session_id);
    expect([report.mission, asked(again)]).toEqual(['alert_triage', ['final_review']]);
  });

  it('a watch on a count gives the new figures, and a comparison does not call them unchanged', async () => {
    const { client, pubmed } = world;
    const goal = 'How have PubMed papers on zorvastatin grown?';
    const { watch, first } = await approvedWatch(client, { goal, mission: 'trend_analysis' });
    pubmed.papers.pop();
    const again = await runAgain(client, watch);
    const [before, after] = await Promise.all([first, again].map((run) => client.report(run.session_id)));
    expect([after.mission, asked(again)]).toEqual(['trend_analysis', ['final_review']]);
    expect(after.claims).not.toEqual(before.claims);

    const inputs = { earlier: first.session_id };
    const compared = await runMission(client, { goal, mission: 'change_detection', inputs });
    expect(bottomLine(await client.report(compared.session_id))).toMatch(/Could not be checked: 1 cited/);
  });

  it('benchmark gives each value of a trial its own cell and sentence, before and after its results', async () => {
    const { client, facts } = world;
    const trials = async () => {
      const report = await deliver(client, { goal: GOAL, mission: 'benchmark' });
      for (const { text, citations } of report.claims.filter(({ bare }) => bare))
        expect(citations[0].quote.toLowerCase()).toContain(text.toLowerCase());
      return report;
    };
    const row = (outcomes) => [NCT, 'Acme, Inc.', 'Phase 3', 'Completed', outcomes, 'Zorvastatin in gout'];
    const planned = await trials();
    expect(planned.rows('trials')).toEqual([row('Gout flares Serum urate')]);
    expect(planned.words('trials')).toContain('1 trial, from 1 sponsor. By phase: phase 3 (1).');
    expect(await markdownOf(client, planned.session_id)).toMatch(
      /\| Phase 3 +\| .*\| Gout flares; Serum urate +\| Zorvastatin in gout \[\d\]/,
    );
    facts.hasResults = true;
    expect((await trials()).rows('trials')).toEqual([row('Gout flares')]);
  });

  it('a briefing tabulates report counts with their caveat, and approvals by date', async () => {
    const approved = (application_number, submission_status_date) => ({
      application_number,
      products: [{ brand_name: 'Zorva' }],
      submissions: [{ submission_type: 'ORIG', submission_status: 'AP', submission_status_date }],
    });
    world.facts.records = {
      '/drug/event.json': [{ term: 'NAUSEA', count: 812 }],
      '/drug/drugsfda.json': [approved('NDA2', '20210604'), approved('NDA1', '20171205')],
    };
    const goal = 'Brief us on the adverse events and approvals of zorvastatin.';
    const report = await deliver(world.client, { goal, mission: 'briefing_document' });
    expect(report.rows('report_counts')).toContainEqual(['NAUSEA', '812']);
    expect(report.section('report_counts').note).toMatch(/^Counts are not rates/);
    expect(report.rows('approval_history')).toEqual([
      ['US', '2017-12-05', 'The FDA approved application NDA1 for Zorva'],
      ['US', '2021-06-04', 'The FDA approved application NDA2 for Zorva'],
    ]);
  });

  it('alert_triage refuses more alerts than it can rank', async () => {
    const many = Array.from({ length: 501 }, (_, index) => `- Complaint about lot ${index}`).join('\n');
    await expect(triage(world.client, 'alerts.md', many)).rejects.toMatchObject({
      status: 422,
      message: expect.stringContaining('501 alerts'),
    });
  });
});

describe('with a model', () => {
  const world = useWatchedWorld({ extractive: false });
  const isTask = ({ name }, task) => name === task;

  it('a watch plans once, shows the model only what changed, and keeps only what it says of that', async () => {
    const { client, model, pubmed, facts } = world;
    const { watch } = await approvedWatch(client);
    const searched = new Set(pubmed.terms.splice(0));
    model.calls.length = 0;
    await runAgain(client, watch);
    expect(model.calls).toEqual([]);
    expect(new Set(pubmed.terms)).toEqual(searched);

    facts.hasResults = true;
    pubmed.papers.push({
      pmid: '9000003',
      title: 'Zorvastatin in older adults',
      abstract: 'Zorvastatin did not reduce gout flares in 90 older adults.',
    });
    model.script = (call) => {
      if (!isTask(call, 'change_assessor')) return call.honest;
      const saying = (words) => call.sentences.find(({ text }) => text.includes(words));
      const verdicts = [
        { id: 'C1', finding: saying(`status of ${NCT}`), bearing: 'confirms' },
        { id: 'C2', finding: saying('did not reduce'), bearing: 'contradicts' },
      ];
      return { verdicts, confidence: 'high' };
    };
    const run = await runAgain(client, watch);
    const report = await client.report(run.session_id);

    expect(asked(run)).toEqual(['final_review']);
    expect(model.calls.find((call) => isTask(call, 'change_assessor')).prompt).not.toMatch(
      /^\[S\d+\.\d+\] .*allopurinol/m,
    );
    expect(rowsOf(report, 'bearing')).toEqual([
      [
        { type: 'label', text: 'Newly found' },
        expect.anything(),
        expect.objectContaining({ type: 'rating', value: 'contradicts' }),
      ],
    ]);
    expect(report).toMatchObject({ mode: 'model', status: 'complete' });
  });

  it('benchmark keeps a product apart from one whose name holds its own', async () => {
    world.model.script = scripted({
      benchmark_report: (_, { sentences }) => {
        const finding = { ...sentences[0], text: 'Zorvastatin XR was studied.' };
        return { cells: [{ product: 'Zorvastatin XR', criterion: 1, finding }] };
      },
    });
    const inputs = { products: ['Zorvastatin', 'Zorvastatin XR'], criteria: ['efficacy'] };
    const report = await deliver(world.client, { goal: GOAL, mission: 'benchmark', inputs });
    expect(report.rows('comparison').map((row) => row[1])).toEqual(['-', 'Zorvastatin XR was studied.']);
  });

  it('change_detection lays down a baseline', async () => {
    const report = await reportOn(world.client, { goal: GOAL, mission: 'change_detection' });
    expect(headings(report)).toEqual(['Bottom line', 'The baseline', 'What the label says']);
    expect(report.status).toBe('complete');
  });

  it("alert_triage lets the model's marked rating raise an alert, and never lower or lose one", async () => {
    world.model.script = (call) => {
      if (!isTask(call, 'alert_rater')) return call.honest;
      const boxed = call.sentences.find(({ text }) => text.includes('cause liver failure'));
      const verdicts = call.items.map(({ id, text }) => ({
        ...{ id, severity: text.includes('died') ? 'critical' : 'low', urgency: 'routine' },
        context: text.includes('Liver')
          ? boxed
          : text.includes('dented')
            ? { ...boxed, text: 'Zorvastatin harms 77% of livers.' }
            : null,
      }));
      return { verdicts, confidence: 'high' };
    };
    const report = await triage(world.client, 'alerts.csv', ALERTS);
    expect(textsOf(rowsOf(report, 'register')).map((row) => [row[1], row.at(-2), row.at(-1)])).toEqual([
      ["critical (model's rating)", 'critical; routine', '–'],
      ['high', 'low; routine', 'claims'],
      ['low', 'low; routine', '–'],
      ["low (model's rating)", 'low; routine', '–'],
    ]);
    expect(report.status).toBe('complete');
  });

  it('alert_triage keeps an alert that the model passes over, and says that it is partial', async () => {
    world.model.script = (call) =>
      isTask(call, 'alert_rater') ? { ...call.honest, verdicts: call.honest.verdicts.slice(1) } : call.honest;
    const report = await triage(
      world.client,
      'alerts.md',
      '- [Low] Zorvastatin carton dented\n- Fridge alarm\n  - in the north store\n',
    );
    expect(
      rowsOf(report, 'register')
        .map((row) => row[3].text)
        .sort(),
    ).toEqual(['Fridge alarm in the north store', '[Low] Zorvastatin carton dented']);
    expect(report.status).toBe('partial');
  });
});
