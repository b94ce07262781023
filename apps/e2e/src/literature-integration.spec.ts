import { addDocument, runMission } from '@warrant/testing';
import { strFromU8, unzipSync } from 'fflate';
import { ofType, useWarrant } from './mission.fixture.js';

const GOAL = 'Find and integrate papers on zorvatide for gout into my thesis.';

const FLARES = 'Zorvatide reduced gout flares by 41% against placebo in 612 adults.';
const LIVER = 'Liver injury occurred in 3 of 1500 adults with gout on zorvatide.';
const PAPERS = [
  {
    pmid: '9000001',
    title: 'Zorvatide against gout flares: a randomised trial',
    abstract: `We randomly assigned 612 adults with gout to zorvatide or placebo. ${FLARES}`,
  },
  {
    pmid: '9000002',
    title: 'Liver injury with zorvatide in gout: a cohort study',
    abstract: `We followed 1500 adults with gout who took zorvatide. ${LIVER}`,
  },
  {
    pmid: '9000003',
    title: 'Zorvatide cures gout',
    abstract: 'Zorvatide cured gout in 90% of adults.',
    retracted: true,
  },
  {
    pmid: '9000004',
    title: 'Zorvatide in gout: a pilot',
    abstract: 'Zorvatide lowered urate in 12 adults with gout.',
    doi: '10.1000/pilot',
  },
];

const BIB = '@article{pilot,\n  title = {A pilot},\n  doi = {10.1000/pilot},\n}\n';
const LATEX = {
  'benefit.tex':
    '\\chapter{Benefit}\r\n\r\nOur unpublished Quillon data suggest that zorvatide\r\nprevents gout flares~\\citep{pilot}.\r\n',
  'harm.tex': '\\chapter{Harm}\n\nAny drug for gout may cause liver injury~\\citep{gone}. % check\n',
  'refs.bib': BIB,
};
const MARKDOWN = {
  'benefit.md': '# Benefit\n\nZorvatide may prevent gout flares [@pilot].\n',
  'harm.md': '# Harm\n\nAny drug for gout may cause liver injury.\n',
  'refs.bib': BIB,
};

/** A model that notes, places and ponders each paper that it is given, from that paper's own sentences. */
function careful({ name, items, sentences, honest }) {
  const verdicts = (write) => ({
    confidence: 'high',
    verdicts: items.map(({ id, text }) => {
      const own = sentences.filter(({ evidence }) => text.startsWith(`Source ${evidence[0].split('.')[0]}:`));
      return { id, ...write(own.at(-2), own.at(-1), /liver/i.test(text)) };
    }),
  });
  if (name === 'paper_notes')
    return verdicts((study, result, isCohort) => ({
      ...{ relevance: 'central', study, findings: [result], limitations: [] },
      certainty: isCohort ? 'moderate' : 'high',
    }));
  if (name === 'chapter_integration')
    return verdicts((_, result, isCohort) => ({
      sentences: [
        { paragraph: isCohort ? 2 : 1, sentence: { ...result, text: `In one study: ${result.text}` } },
      ],
    }));
  if (name !== 'paper_insights') return honest;
  return verdicts((_, result) => ({
    ...{ novelty: [], connections: [], implications: [] },
    studies: [{ ...result, text: 'A longer trial of zorvatide in gout may settle this.' }],
  }));
}

async function integrate({ warrant, pubmed }, files, { inputs, decide, papers = PAPERS } = {}) {
  pubmed.papers = papers;
  const client = await warrant.tenant();
  const documents = await Promise.all(
    Object.entries(files).map(([name, text]) => addDocument(client, name, text)),
  );
  const document_ids = documents.map(({ document_id }) => document_id);
  const request = { goal: GOAL, mission: 'literature_integration', document_ids, inputs };
  const run = await runMission(client, request, decide?.(client));
  const report = await client.report(run.session_id);
  const bytes = unzipSync(await client.exportReport(run.session_id, 'zip'));
  const zip = Object.fromEntries(Object.entries(bytes).map(([path, content]) => [path, strFromU8(content)]));
  const lacks = report.gaps.filter(({ reason }) => reason === 'incomplete').map(({ detail }) => detail);
  return { ...run, report, zip, bytes, lacks, status: run.ending.status };
}

/** A reviewer who edits the first report that they are shown, and approves all else. */
const editing = (editsTo) => (client) => {
  let isEdited = false;
  return async ({ checkpoint_type, checkpoint_id }) => {
    if (checkpoint_type !== 'final_review' || isEdited) return { approved: true };
    isEdited = true;
    return { approved: true, edits: editsTo((await client.approval(checkpoint_id)).payload.report) };
  };
};

const TRIAL = 'zorvatide2021against';
const COHORT = 'liver2021injury';
const madeFiles = ({ report }) => report.files.map(({ text }) => text).join('\n');

describe('with a model', () => {
  const world = useWarrant('servers');
  beforeEach(() => {
    world.model.script = careful;
  });

  it('cites new papers in LaTeX chapters, and hands back the bibliography, appendix, notes and diff', async () => {
    const run = await integrate(world, LATEX);
    const { zip, status } = run;
    expect([status, run.lacks]).toEqual(['complete', []]);
    expect(zip['manuscript/benefit.tex']).toBe(
      `${LATEX['benefit.tex']}In one study: Zorvatide reduced gout flares by 41\\% against placebo in 612 adults~\\citep{${TRIAL}}.\r\n`,
    );
    expect(zip['manuscript/harm.tex']).toBe(
      LATEX['harm.tex'].replace(' %', ` In one study: ${LIVER.slice(0, -1)}~\\citep{${COHORT}}. %`),
    );
    expect(zip['manuscript/refs.bib'].match(/(?<=^@article\{).*(?=,)/gm)).toEqual(['pilot', TRIAL, COHORT]);
    for (const key of [TRIAL, COHORT]) {
      expect(zip['manuscript/appendix-new-literature.tex']).toContain(`~\\citep{${key}}.`);
      expect(zip[`literature/${key}/insights.md`]).toContain(`may settle this. (${key})`);
    }
    expect(zip[`literature/${COHORT}/notes.md`]).toContain(`## Key findings\n\n- ${LIVER}`);
    expect(zip['changes.diff']).toContain('\n+In one study: Zorvatide reduced');
    for (const said of ['Not in your bibliography: gone', 'already cite it as pilot', '| Retracted'])
      expect(zip['report.md']).toContain(said);
    expect(madeFiles(run)).not.toContain('cure');

    const readers = world.model.calls.filter(({ prompt }) => prompt.includes('Quillon'));
    expect(readers.map(({ name, request }) => [name, request.tools])).toEqual(
      Array(2).fill(['chapter_integration', undefined]),
    );
    expect(world.pubmed.terms.join()).not.toContain('Quillon');
  });

  it('rolls back a chapter that does not build, and reports partial success', async () => {
    const broken = `${MARKDOWN['harm.md']}\n\`\`\`r\nplot(x)\n`;
    const { zip, status, lacks } = await integrate(world, { ...MARKDOWN, 'harm.md': broken });
    expect(status).toBe('partial');
    expect(lacks).toEqual([
      'harm.md was rolled back: line 5: ``` is never closed, as in the file that you sent.',
      `${COHORT} is cited in no chapter (its chapter was rolled back).`,
    ]);
    expect(zip['manuscript/harm.md']).toBe(broken);
    expect(zip['manuscript/benefit.md']).toContain(`612 adults [@${TRIAL}].`);
    expect(zip['changes.diff']).not.toContain('harm.md');
  });

  it('keeps out of every file what a judge withholds or a reviewer strikes', async () => {
    world.model.script = (call) =>
      call.name === 'claim_verdicts'
        ? {
            verdicts: call.honest.verdicts.map((verdict, index) =>
              call.items[index].text.startsWith('In one study: Liver')
                ? { ...verdict, verdict: 'contradicted' }
                : verdict,
            ),
          }
        : careful(call);
    const decide = editing(({ claims }) => {
      const idOf = (opening) => claims.find(({ text }) => text.startsWith(opening)).claim_id;
      const reworded = { text: 'Zorvatide reduced gout flares by 41% against placebo.' };
      return { claims: { [idOf('We followed')]: null, [idOf('In one study')]: reworded } };
    });
    const run = await integrate(world, MARKDOWN, { decide });
    expect(madeFiles(run)).not.toMatch(/In one study|We followed/);
    expect(run.zip['manuscript/benefit.md']).toContain(`41% against placebo [@${TRIAL}].`);
    expect(run.zip['manuscript/harm.md']).toBe(MARKDOWN['harm.md']);
    expect(run.lacks).toEqual([
      `${COHORT} is cited in no chapter (the sentence written for it does not stand).`,
    ]);
  });

  it('heeds a certainty threshold and skipped phases', async () => {
    const inputs = { certainty: 'high', skip: ['insights', 'appendix'] };
    const { zip, status, events } = await integrate(world, LATEX, { inputs });
    expect(status).toBe('complete');
    expect(Object.keys(zip).filter((path) => /^literature|appendix/.test(path))).toEqual([
      `literature/${TRIAL}/notes.md`,
    ]);
    expect(zip['report.md']).toContain('Its certainty was rated moderate, and you asked for high certainty');
    expect(ofType(events, 'subagent_spawned').map(({ agent_type }) => agent_type)).not.toContain(
      'hypothesis_generator',
    );
  });

  it('integrates no unchecked paper in place of one that a reviewer excludes', async () => {
    const decide = editing(({ sources }) => ({
      exclude_sources: sources
        .filter(({ identifiers }) => identifiers.pmid === '9000001')
        .map(({ source_id }) => source_id),
    }));
    const { zip, status } = await integrate(world, LATEX, { inputs: { max_papers: 1 }, decide });
    expect(status).toBe('complete');
    expect(Object.keys(zip)).toEqual(['report.md']);
    expect(zip['report.md']).toMatch(/No new paper was integrated[^]*Liver injury.*Beyond the limit of 1/);
  });

  it('says so when a lane of notes is lost', async () => {
    world.model.script = (call) => (call.name === 'paper_notes' ? 'no' : careful(call));
    const { status, lacks } = await integrate(world, LATEX);
    expect([status, lacks]).toEqual([
      'partial',
      ['No notes were taken on 2 papers, because a worker did not finish.'],
    ]);
  });

  it('names what is missing or cannot be edited before it starts', async () => {
    await expect(integrate(world, { 'refs.bib': BIB })).rejects.toMatchObject({
      status: 422,
      facts: { missing: ['chapters'] },
    });
    const main = '\\chapter{Gout}\n\\input{benefit}\n';
    await expect(integrate(world, { 'main.tex': main, 'refs.bib': BIB })).rejects.toThrow(
      /no paragraph of running prose/,
    );
  });
});

describe('with no model', () => {
  const world = useWarrant('servers', { extractive: true });

  it('quotes each paper after the paragraph that shares its wording, and fills an empty bibliography', async () => {
    const { zip, status } = await integrate(
      world,
      { ...MARKDOWN, 'refs.bib': '' },
      { papers: PAPERS.slice(0, 3) },
    );
    expect(status).toBe('complete');
    expect(zip['manuscript/harm.md']).toContain(
      `injury. One paper reports: “${LIVER.slice(0, -1)}” [@${COHORT}].`,
    );
    expect(zip['manuscript/refs.bib'].match(/^@article/gm)).toHaveLength(2);
    expect(zip['report.md']).toContain('This calls for judgement');
    expect(world.pubmed.terms.join()).not.toMatch(/integrate|thesis/i);
  });

  it('says which papers it could not place, and keeps the bytes of a chapter that is not UTF-8', async () => {
    const chapter = Buffer.from(
      'In Z\xfcrich, zorvatide is said to prevent gout flares~\\cite{pilot}.\n',
      'latin1',
    );
    const files = { 'one.tex': chapter, 'appendix.tex': '\\chapter{Sources}\n', 'refs.bib': BIB };
    const { zip, bytes, status, lacks } = await integrate(world, files);
    expect(status).toBe('partial');
    expect(lacks).toEqual([
      expect.stringMatching(`^${COHORT} is cited in no chapter .* calls for judgement`),
    ]);
    expect(Buffer.from(bytes['manuscript/one.tex']).indexOf(chapter.subarray(0, -1))).toBe(0);
    expect(zip['manuscript/one.tex']).toContain(`612 adults''~\\cite{${TRIAL}}.`);
    expect(zip['manuscript/appendix.tex']).toMatch(
      new RegExp(`^\\\\chapter\\{Sources\\}[^]*\\\\cite\\{${COHORT}\\}`),
    );
  });
});
