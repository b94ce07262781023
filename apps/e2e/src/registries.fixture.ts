import { serveLoopback, StandInModel, Warrant } from '@warrant/testing';

/** One Warrant before ClinicalTrials.gov, openFDA and EMA. `world.replies` answers by a part of the path; any other gets a 403. */
export function useRegistries({ extractive = false } = {}) {
  const world = {};
  beforeAll(async () => {
    world.model = await StandInModel.start();
    world.server = await serveLoopback(({ url }, _body, response) => {
      const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
      const [, reply] = Object.entries(world.replies).find(([part]) => pathname.includes(part)) ?? [];
      if (!reply) return response.writeHead(403).end();
      response.end(JSON.stringify(typeof reply === 'function' ? reply(searchParams) : reply));
    });
    const env = {
      ...(!extractive && world.model.env),
      WARRANT_SOURCES: 'clinical_trials,openfda,ema',
      WARRANT_SOURCE_CACHE_S: '0',
    };
    for (const name of ['CLINICAL_TRIALS', 'OPENFDA', 'EMA'])
      Object.assign(env, { [`${name}_BASE_URL`]: world.server.url, [`${name}_RATE`]: '10000' });
    world.warrant = await Warrant.start({ topology: 'servers', env });
  });
  beforeEach(async () => {
    world.model.script = ({ honest }) => honest;
    world.model.calls.length = 0;
    world.replies = {};
    world.client = await world.warrant.tenant();
  });
  afterAll(() => Promise.all([world.warrant?.stop(), world.model.close(), world.server.close()]));
  return world;
}
