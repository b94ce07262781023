import { once } from 'node:events';
import { createServer } from 'node:http';
import { Providers, outsideTools, readProviderSettings } from './index.js';

const closers = [];

afterEach(() => Promise.all(closers.splice(0).map((close) => close())));

/** An answer with a status or headers of its own. Any other value is the body of a 200. */
export class Reply {
  constructor(status, body = '', headers = {}) {
    Object.assign(this, { status, body, headers });
  }
}

export async function serve(answer) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const url = new URL(incoming.url, 'http://127.0.0.1');
    const sent = Buffer.concat(await incoming.toArray()).toString();
    const request = {
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
      headers: incoming.headers,
      json: sent && JSON.parse(sent),
      at: Date.now(),
    };
    requests.push(request);
    const answered = await answer(request, requests.length);
    const { status, body, headers } = answered instanceof Reply ? answered : new Reply(200, answered);
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  closers.push(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

export const toolNamed = (id) => outsideTools.find((tool) => tool.id === id);

/** Switches on only the named providers, each under its own name at one loopback server. */
export async function withSources(names, answer, settings = {}) {
  const server = await serve(answer);
  const env = { WARRANT_SOURCES: names, WARRANT_SOURCE_CACHE_S: '0' };
  for (const name of names.split(',')) env[`${name.toUpperCase()}_BASE_URL`] = `${server.url}/${name}`;
  const paced = [];
  const providers = new Providers(readProviderSettings({ ...env, ...settings }), {
    pace: async (provider, perSecond) => void paced.push([provider, perSecond]),
  });
  closers.push(() => providers.close());
  const context = { providers, tenant_id: 'tenant-a', signal: new AbortController().signal };
  const run = (id, input, overrides = {}) =>
    toolNamed(id).run(toolNamed(id).input.parse(input), { ...context, ...overrides });
  return { ...server, paced, context, run };
}

export const linesOf = ({ source }) => source.blocks.map(({ text }) => text);

export const escapeXml = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
