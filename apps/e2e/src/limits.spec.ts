import { addDocument, runMission } from '@warrant/testing';
import { GOAL, problemOf, runUntil, send, useWarrant } from './mission.fixture.js';

const world = useWarrant('servers');
const MB = 2 ** 20;
let client;

beforeEach(async () => (client = await world.warrant.tenant()));

const post = (path, body, headers) => send(client, 'POST', path, { body, headers });
const naming = (status, limit) => ({ status, detail: expect.stringMatching(limit) });

function pdfOfBlankPages(count) {
  const pages = Array.from({ length: count }, (_, index) => index + 3);
  return `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Count ${count} /Kids [${pages.map((id) => `${id} 0 R`).join(' ')}]>> endobj
${pages.map((id) => `${id} 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 99 99]>> endobj`).join('\n')}
trailer <</Root 1 0 R>>
%%EOF`;
}

/** A Word file whose one part declares that it unpacks to `size` bytes. */
function docxDeclaring(size) {
  const words = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const name = Buffer.from('word/document.xml');
  const facts = Buffer.concat([words(20, 0, 8, 0, 0), longs(0, 0, size), words(name.length, 0)]);
  const local = Buffer.concat([longs(0x04034b50), facts, name]);
  const central = Buffer.concat([longs(0x02014b50), words(20), facts, words(0, 0, 0), longs(0, 0), name]);
  const end = [longs(0x06054b50), words(0, 0, 1, 1), longs(central.length, local.length), words(0)];
  return Buffer.concat([local, central, ...end]);
}

describe('the limit', () => {
  it('on a goal is 10,000 characters, and one within it is kept whole', async () => {
    const goal = `${GOAL} `.repeat(300).slice(0, 10_000);
    const { session_id } = await runMission(client, { goal });
    expect((await client.session(session_id)).goal).toBe(goal);
    expect(await problemOf(post('/api/sessions', { goal: `${goal}?` }))).toMatchObject(
      naming(422, /goal.*10,000/),
    );
  });

  it('on a JSON body is 1 MB', async () => {
    const padded = (bytes) => JSON.stringify({ goal: GOAL }).padEnd(bytes);
    expect((await post('/api/sessions', padded(MB))).status).toBe(201);
    for (const bytes of [MB + 1, 20 * MB])
      expect(await problemOf(post('/api/sessions', padded(bytes)))).toMatchObject(naming(413, /1 MB/));
  });

  it('on nesting is 64 levels', async () => {
    const nested = (levels) => problemOf(post('/api/sessions', '['.repeat(levels) + ']'.repeat(levels)));
    expect((await nested(64)).detail).not.toContain('levels');
    for (const levels of [65, 400_000]) expect(await nested(levels)).toMatchObject(naming(422, /64 levels/));
  });

  it.each([1, MB])('on an upload is 100 MB, and not %i bytes more', async (extra) => {
    await expect(client.upload('large.txt', Buffer.alloc(100 * MB + extra, 'a'))).rejects.toMatchObject({
      status: 413,
      message: expect.stringContaining('100 MB'),
    });
  });

  it.each([
    [/pages.*5,?000/, 'long.pdf', () => pdfOfBlankPages(5_001)],
    [/500 MB/, 'packed.docx', () => docxDeclaring(500 * MB + 1)],
  ])('%s fails a document that is past it', async (limit, name, content) => {
    expect(await addDocument(client, name, content())).toMatchObject({
      status: 'failed',
      error: expect.stringMatching(limit),
    });
  });

  it("on requests is the tenant's own, and comes with Retry-After", async () => {
    const slow = await world.warrant.tenant({ requests_per_minute: 5 });
    const responses = await Promise.all(Array.from({ length: 8 }, () => send(slow, 'GET', '/api/sessions')));
    expect(responses.map(({ status }) => status).sort()).toEqual([
      ...Array(5).fill(200),
      ...Array(3).fill(429),
    ]);
    const refused = responses.find(({ ok }) => !ok);
    expect(refused.headers.get('retry-after')).toMatch(/^([1-9]|[1-5]\d|60)$/);
    expect(await problemOf(refused)).toMatchObject(naming(429, /5 requests a minute/));
    expect((await send(client, 'GET', '/api/sessions')).status).toBe(200);
  });
});

describe('bad input', () => {
  it.each([
    ['{"goal": ', 400, /JSON/],
    ['\0', 400, /JSON/],
    ['', 422, /object/],
    ['null', 422, /object/],
    ['{"goal": " "}', 422, /goal/],
    ['{"goal": 7}', 422, /goal/],
    ['{"goal": "a", "__proto__": {"autonomy": "permissive"}}', 422, /__proto__/],
    ['{"goal": "a", "tenant_id": "other"}', 422, /tenant_id/],
    ['{"goal": "a", "mission": "constructor"}', 422, /mission/],
    ['{"goal": "a", "budget": {"max_tokens": 1e999}}', 422, /max_tokens/],
  ])('such as %j gets a %i that names the cause', async (body, status, cause) => {
    expect(await problemOf(post('/api/sessions', body))).toMatchObject(naming(status, cause));
  });

  it('in another encoding is refused, not rewritten', async () => {
    const body = Buffer.from('{"goal": "Is 5 µg safe?"}', 'latin1');
    expect(await problemOf(post('/api/sessions', body))).toMatchObject(naming(400, /utf-8/i));
  });

  it('of the wrong type, or at no route, gets a problem document too', async () => {
    expect(await problemOf(post('/api/sessions', 'goal=a', { 'content-type': 'text/plain' }))).toMatchObject(
      naming(415, /json/),
    );
    const form = { 'content-type': 'multipart/form-data; boundary=x' };
    expect((await problemOf(post('/api/documents', '--x\r\nbroken', form))).status).toBeLessThan(500);
    expect((await problemOf(post('/api/nowhere', {}))).status).toBe(404);
  });

  it.each(['a\0b', 'a\ud800b'])('with %j in any text is never a 500', async (text) => {
    const { checkpoint_id } = await runUntil(client, 'plan_approval');
    const requests = [
      [world.warrant.operator, 'POST', '/api/tenants', { name: text }],
      [client, 'POST', '/api/keys', { name: text, role: 'viewer' }],
      [client, 'PATCH', '/api/settings', { confidential_terms: [text] }],
      ...['mission', 'agent_id', text].map((field) => [
        client,
        'POST',
        '/api/sessions',
        { goal: GOAL, [field]: text },
      ]),
      [client, 'POST', '/api/sessions', { goal: GOAL, document_ids: [text] }],
      ...['rag_search', 'pubmed_search'].map((tool) => [
        client,
        'POST',
        `/api/tools/${tool}`,
        { query: text },
      ]),
      ...['plan_id', 'feedback'].map((field) => [
        client,
        'POST',
        `/api/approvals/${checkpoint_id}/decision`,
        { approved: false, [field]: text },
      ]),
    ];
    for (const [who, method, path, body] of requests) {
      const { status } = await send(who, method, path, { body });
      expect({ path, body, isFault: status >= 500 }).toEqual({ path, body, isFault: false });
    }

    const goal = `${GOAL} ${text}`;
    await addDocument(client, `${text}.txt`, `Zorvatide eased gout ${text} in adults.`);
    const { session_id, ending } = await runMission(client, { goal });
    expect([ending.status, ending.reason]).toEqual(['complete', undefined]);
    expect((await client.session(session_id)).goal).toBe(goal);
    expect((await send(client, 'GET', `/api/sessions/${session_id}/report?format=md`)).status).toBe(200);
  });
});

describe('a list', () => {
  it.each(['sessions', 'approvals', 'documents', 'keys'])(
    'of %s refuses an odd cursor or limit',
    async (list) => {
      const id = '00000000-0000-0000-0000-000000000000';
      const cursors = ['x', '%00', '1_x', `99999999999999999_${id}`, `1_${id}%00`, 'a&cursor=b'];
      for (const query of [...cursors.map((cursor) => `cursor=${cursor}`), 'limit=0', 'limit=1e9', 'limit=x'])
        expect(await problemOf(send(client, 'GET', `/api/${list}?${query}`))).toMatchObject(
          naming(422, /cursor|limit/),
        );
    },
  );

  it.each(['sessions', 'approvals'])('of %s gives each item once, page by page', async (list) => {
    await Promise.all(Array.from({ length: 5 }, () => runUntil(client, 'plan_approval')));
    const paged = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await client.json('GET', `/api/${list}?limit=2&cursor=${cursor}`);
      paged.push(...page.items);
      cursor = page.next_cursor;
    }
    expect(paged).toHaveLength(5);
    const ids = (items) => items.map(({ session_id }) => session_id);
    expect(ids(paged)).toEqual(ids((await client.json('GET', `/api/${list}`)).items));
  });
});
