import { EventBody } from '@warrant/contracts';
import { addDocument, eventually, follow, StandInModel, StandInPubmed, Warrant } from '@warrant/testing';

export const GOAL = 'Is zorvatide safe and effective for gout?';

export const TRIAL = `# Zorvatide for gout: a randomised trial

## Results

Zorvatide reduced gout flares by 41% against placebo in 612 adults.
Nausea occurred in 9% of adults on zorvatide and in 4% of those on placebo.
Serum urate fell by 2.1 mg/dL with zorvatide after 24 weeks.

## Conclusions

Zorvatide was effective for gout, but its long-term safety remains unknown.
`;

export const PAPERS = [
  {
    pmid: '9000001',
    title: 'Safety of zorvatide in gout: a cohort study',
    abstract:
      'We followed 1500 adults with gout who took zorvatide. Liver injury occurred in 3 of 1500 adults on zorvatide. Zorvatide was well tolerated in most adults with gout.',
  },
  {
    pmid: '9000002',
    title: 'Zorvatide against allopurinol in gout',
    abstract:
      'Zorvatide was as effective as allopurinol in 240 adults with gout. Rash was less frequent with zorvatide than with allopurinol.',
  },
];

/** One Warrant for a file's or a block's tests, with stand-ins that behave well again before each. */
export function useWarrant(topology, { extractive = false, env = {} } = {}) {
  const world = {};
  beforeAll(async () => {
    [world.model, world.pubmed] = [await StandInModel.start(), await StandInPubmed.start()];
    world.pubmed.papers = PAPERS;
    const settings = { ...(!extractive && world.model.env), ...world.pubmed.env, ...env };
    world.warrant = await Warrant.start({ topology, env: settings });
  });
  beforeEach(() => {
    world.model.script = ({ honest }) => honest;
    world.model.calls.length = world.pubmed.terms.length = 0;
    Object.assign(world.pubmed, { papers: PAPERS, intercept: undefined });
  });
  afterAll(() => Promise.all([world.warrant?.stop(), world.model.close(), world.pubmed.close()]));
  return world;
}

export async function tenantWithTrial(warrant, limits) {
  const client = await warrant.tenant(limits);
  await addDocument(client, 'trial.md', TRIAL);
  return client;
}

export const keyFor = async (warrant, admin, role) =>
  warrant.clientFor((await admin.createKey({ name: role, role })).api_key);

export const ofType = (events, type) => events.filter((event) => event.type === type);

export const isWorker = ({ name }) => WORKERS.includes(name);
export const isWriter = ({ name }) => name.endsWith('_report');

export const WORKERS = [
  'comparison_synthesizer',
  'data_extractor',
  'gap_detector',
  'objection_explorer',
  'pattern_matcher',
  'timeline_builder',
];

export const never = () => new Promise(() => undefined);

/** A promise that the test resolves, to hold a stand-in back until then. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { opened, open };
}

/** Starts a session, approves what comes first, and returns the first request of a type, still open. */
export async function runUntil(client, checkpoint_type, request = {}) {
  const { session_id } = await client.start({ goal: GOAL, ...request });
  for await (const event of client.events(session_id)) {
    if (event.type !== 'hitl_request') continue;
    if (event.checkpoint_type === checkpoint_type) return event;
    await client.decide(event.checkpoint_id, { approved: true });
  }
  throw new Error(`The session ended with no ${checkpoint_type}`);
}

export const reaches = (client, session_id, status) =>
  eventually(`the status ${status}`, async () => (await client.session(session_id)).status === status);

/** A session's events, with nothing decided. */
export const watch = (client, session_id) => follow(client, session_id, () => undefined);

export const markdownOf = async (client, session_id) =>
  Buffer.from(await client.exportReport(session_id, 'md')).toString();

export function expectWholeLog(events) {
  for (const event of events) EventBody.parse(event);
  expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
  expect(ofType(events, 'session_complete')).toEqual([events.at(-1)]);
}

/** A request as it goes over the wire. A string, a buffer or a form is sent as it is, anything else as JSON. */
export function send({ connection: { url, key } }, method, path, { body, headers, signal } = {}) {
  const isForm = body instanceof FormData;
  return fetch(url + path, {
    method,
    signal,
    body: isForm || typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
    headers: {
      ...(key && { authorization: `Bearer ${key}` }),
      ...(body !== undefined && !isForm && { 'content-type': 'application/json' }),
      ...headers,
    },
  });
}

/** The response's problem document, once it is seen to be a proper one. */
export async function problemOf(responding) {
  const response = await responding;
  expect(response.headers.get('content-type')).toContain('application/problem+json');
  const problem = await response.json();
  expect(problem).toMatchObject({ status: response.status, detail: expect.any(String) });
  return problem;
}
