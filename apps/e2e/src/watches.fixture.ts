import { eventually, follow, serveLoopback, StandInModel, StandInPubmed, Warrant } from '@warrant/testing';
import { PAPERS } from './mission.fixture.js';

export const GOAL = 'Is zorvastatin safe and effective for gout?';
export const NCT = 'NCT09000001';
export const SET_ID = '11111111-2222-4333-8444-555555555555';

/** So far off that only a test makes it fall due. */
export const YEARLY = { cron: '0 7 29 2 *', timezone: 'Europe/Berlin' };

const papers = () => JSON.parse(JSON.stringify(PAPERS).replaceAll('orvatide', 'orvastatin'));

const RESULTS = {
  outcomeMeasuresModule: {
    outcomeMeasures: [
      {
        ...{
          type: 'PRIMARY',
          title: 'Gout flares',
          paramType: 'NUMBER',
          unitOfMeasure: 'flares',
          timeFrame: '24 weeks',
        },
        groups: [
          { id: 'A', title: 'Zorvastatin' },
          { id: 'B', title: 'Placebo' },
        ],
        classes: [
          {
            categories: [
              {
                measurements: [
                  { groupId: 'A', value: '31' },
                  { groupId: 'B', value: '58' },
                ],
              },
            ],
          },
        ],
      },
    ],
  },
};

const study = ({ hasResults }) => ({
  hasResults,
  resultsSection: hasResults ? RESULTS : undefined,
  protocolSection: {
    identificationModule: { nctId: NCT, briefTitle: 'Zorvastatin in recurrent gout' },
    statusModule: { overallStatus: 'COMPLETED' },
    designModule: { studyType: 'INTERVENTIONAL', phases: ['PHASE3'] },
    sponsorCollaboratorsModule: { leadSponsor: { name: 'Acme, Inc.' } },
    outcomesModule: { primaryOutcomes: [{ measure: 'Gout flares' }, { measure: 'Serum urate' }] },
    conditionsModule: { conditions: ['gout'] },
    armsInterventionsModule: { interventions: [{ name: 'zorvastatin' }] },
  },
});

const label = ({ boxed }) => ({
  set_id: SET_ID,
  openfda: { generic_name: ['zorvastatin'] },
  boxed_warning: [boxed],
  indications_and_usage: ['Zorvastatin is indicated for gout in adults.'],
  contraindications: ['Zorvastatin is contraindicated in severe kidney disease.'],
});

/** ClinicalTrials.gov and openFDA, with one trial and one label. */
const registries = (world) =>
  serveLoopback(({ url }, _body, response) => {
    const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
    const { facts } = world;
    const search = searchParams.get('search') ?? '';
    const page = (results) => ({ meta: { results: { total: results.length } }, results });
    if (facts.down && pathname.includes(facts.down)) return response.writeHead(401).end();
    const isNamed = pathname.endsWith(NCT) || search.startsWith('set_id:');
    const found = (record) => (facts.searchable || isNamed ? [record] : []);
    response.end(
      JSON.stringify(
        pathname.includes('studies')
          ? { studies: found(study(facts)) }
          : page(
              pathname.includes('label')
                ? found(label(facts))
                : pathname.includes('enforcement')
                  ? facts.recalls
                  : (facts.records?.[pathname] ?? []),
            ),
      ),
    );
  });

/** One Warrant whose outside world, `facts` and `pubmed.papers`, a test can change between runs. */
export function useWatchedWorld({ extractive }) {
  const world = {};
  beforeAll(async () => {
    [world.model, world.pubmed] = [await StandInModel.start(), await StandInPubmed.start()];
    world.registries = await registries(world);
    world.hooks = await serveLoopback((_request, body, response) =>
      response.end(String(world.told.push(JSON.parse(body)))),
    );
    world.env = {
      ...(!extractive && world.model.env),
      ...world.pubmed.env,
      WARRANT_SOURCES: 'pubmed,clinical_trials,openfda',
      WARRANT_WEBHOOK_ORIGINS: world.hooks.url,
      ...{ CLINICAL_TRIALS_BASE_URL: world.registries.url, CLINICAL_TRIALS_RATE: '10000' },
      ...{ OPENFDA_BASE_URL: world.registries.url, OPENFDA_RATE: '10000' },
    };
    world.warrant = await Warrant.start({ topology: 'servers', env: world.env });
  });
  beforeEach(async () => {
    world.facts = {
      hasResults: false,
      searchable: true,
      recalls: [],
      boxed: 'Zorvastatin can cause liver failure.',
    };
    world.told = [];
    world.model.script = ({ honest }) => honest;
    world.model.calls.length = world.pubmed.terms.length = 0;
    Object.assign(world.pubmed, { papers: papers(), find: undefined, intercept: undefined });
    world.client = await world.warrant.tenant();
  });
  afterAll(() =>
    Promise.all([
      world.warrant?.stop(),
      ...[world.model, world.pubmed, world.registries, world.hooks].map((one) => one.close()),
    ]),
  );
  return world;
}

export const createWatch = (client, request) =>
  client.json('POST', '/api/watches', { ...YEARLY, ...request });
export const readWatch = (client, { watch_id }) => client.json('GET', `/api/watches/${watch_id}`);
export const tell = (client, { watch_id }, verb) => client.json('POST', `/api/watches/${watch_id}/${verb}`);

/** A watch on a deep dive whose first report has been released. */
export async function approvedWatch(client, request = {}, decider = undefined) {
  const watch = await createWatch(client, { goal: GOAL, mission: 'deep_dive', ...request });
  const first = await follow(client, watch.last_run.session_id, decider);
  return { watch, first };
}

/** Runs it now, to its end. */
export async function runAgain(client, watch, decider = undefined) {
  return follow(client, (await tell(client, watch, 'run')).last_run.session_id, decider);
}

export const untilWatch = (client, watch, test) =>
  eventually('the watch to move on', async () => {
    const now = await readWatch(client, watch);
    return test(now) && now;
  });

export const untilChecked = (client, session_id, test = () => true) =>
  eventually('the report to be re-checked', async () => {
    const { freshness } = await client.session(session_id);
    return freshness && test(freshness) && freshness;
  });

export const asked = ({ events }) =>
  events.flatMap((event) => (event.type === 'hitl_request' ? event.checkpoint_type : []));
export const headings = ({ sections }) => sections.map(({ heading }) => heading);
export const bottomLine = ({ sections }) => sections[0].blocks[0].text;
export const rowsOf = ({ sections }, id) =>
  sections.find(({ section_id }) => section_id === id).blocks.flatMap(({ rows = [] }) => rows);

export function claimsCiting({ sources, claims }, identifier) {
  const { source_id } = sources.find(({ identifiers }) => Object.values(identifiers).includes(identifier));
  return claims.filter(({ citations }) => citations.some((citation) => citation.source_id === source_id));
}

/** A watch whose plan was rejected, once it has paused and nothing about it moves any more. */
export async function settledWatch(client) {
  const { watch } = await approvedWatch(client, {}, () => ({ approved: false }));
  return untilWatch(client, watch, ({ status }) => status === 'paused');
}
