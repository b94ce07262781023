import { addDocument, StandInModel, StandInPubmed, Warrant } from '@warrant/testing';

export const GOAL = 'Does zorvatide prevent migraine?';

const STUDIES = [
  [
    'Zorvatide in episodic migraine',
    'We randomised 400 adults with migraine to zorvatide or placebo. Attacks fell in 48% with zorvatide and 31% with placebo. Nausea was more common with zorvatide.',
  ],
  [
    'Zorvatide in chronic migraine',
    'This cohort followed 900 adults taking zorvatide for migraine. Liver enzymes rose in 12 of them. Zorvatide did not shorten attacks.',
  ],
  [
    'Sleep and zorvatide',
    'Zorvatide caused drowsiness in 60 volunteers with migraine. The effect ended within a week. Driving was not tested.',
  ],
];

/** A Warrant with a stand-in model and PubMed, and for each test a tenant with three studies in its library. */
export function useReasoning(env = {}) {
  const world = {};
  beforeAll(async () => {
    [world.model, world.pubmed] = await Promise.all([StandInModel.start(), StandInPubmed.start()]);
    world.warrant = await Warrant.start({
      topology: 'servers',
      env: { ...world.model.env, ...world.pubmed.env, ...env },
    });
  });
  afterAll(() => Promise.all([world.warrant?.stop(), world.model.close(), world.pubmed.close()]));
  beforeEach(async () => {
    const { model, pubmed, warrant } = world;
    [model.calls.length, pubmed.terms.length] = [0, 0];
    model.script = ({ honest }) => honest;
    pubmed.intercept = undefined;
    pubmed.find = (term) => [
      {
        pmid: String(1_000 + pubmed.terms.length),
        title: `A paper on ${term}`,
        abstract: 'Zorvatide eased migraine in 75 children.',
      },
    ];
    world.client = await warrant.tenant();
    const lines = STUDIES.map(([title, text], _id) => JSON.stringify({ _id, title, text }));
    await addDocument(world.client, 'studies.jsonl', lines.join('\n'));
  });

  /** Scripts the calls of one name, and leaves the rest honest. */
  world.when = (name, script) =>
    (world.model.script = (call) => (call.name === name ? script(call) : call.honest));
  world.callsOf = (name) => world.model.calls.filter((call) => call.name === name);
  return world;
}

export { ofType } from './mission.fixture.js';

export const mayCall = ({ request }) => request.tools !== undefined && request.tool_choice !== 'none';

/** Posts to a route that answers with a stream, and reads it all, live text included. */
export async function postForStream({ connection }, path, body, onEvent = () => undefined) {
  const headers = {
    authorization: `Bearer ${connection.key}`,
    'content-type': 'application/json',
    accept: 'text/event-stream',
  };
  const response = await fetch(connection.url + path, {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
  });
  const events = [];
  let unread = '';
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    const frames = (unread + text).split('\n\n');
    unread = frames.pop();
    for (const frame of frames.filter((one) => one.includes('data: '))) {
      events.push({
        ...JSON.parse(frame.split('data: ').slice(1).join('data: ')),
        hasId: frame.startsWith('id: '),
      });
      await onEvent(events.at(-1));
    }
  }
  return events;
}
