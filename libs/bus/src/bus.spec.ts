import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '@warrant/contracts';
import { eventually, Process, sharedServers, startServers } from '@warrant/testing';
import { openBus } from './index.js';
import { NatsBus } from './nats-bus.js';

const opened = [];
const newNamespace = () => `test_${randomUUID().replaceAll('-', '')}`;
const never = () => new Promise(() => undefined);

async function open(url, namespace = newNamespace()) {
  // `openBus` imports lazily, which Jest refuses while concurrent tests are ending.
  const bus = await (url ? NatsBus.connect(url, namespace) : openBus(url, namespace));
  opened.push(bus);
  return bus;
}

const drained = (bus) =>
  eventually('the queue to drain', async () => (await bus.held('documents')).size === 0);

afterAll(() => Promise.all(opened.map((bus) => bus.close())));

describe.each([
  ['in process', () => open(undefined)],
  ['on NATS', () => open(sharedServers().TEST_NATS_URL)],
])('the bus %s', (_name, newBus) => {
  it('gives each request its own reply', async () => {
    const bus = await newBus();
    bus.serve('memory.recall', ({ session_id }) => sleep(20 - session_id, { session_id }));
    const messages = Array.from({ length: 20 }, (_, session_id) => ({ session_id }));
    expect(await Promise.all(messages.map((one) => bus.request('memory.recall', one)))).toEqual(messages);
  });

  it('carries a Problem with its facts, and masks any other error', async () => {
    const bus = await newBus();
    const problem = new Problem('invalid_input', 'No drug.', { facts: { missing: ['drug'] } });
    bus.serve('tools.call', () => Promise.reject(problem));
    bus.serve('tools.list', () => Promise.reject(new Error('a secret')));

    const thrown = await bus.request('tools.call', {}).catch((error) => error);
    expect(thrown.toDocument()).toEqual(problem.toDocument());
    await expect(bus.request('tools.list', {})).rejects.toMatchObject({
      code: 'internal',
      message: expect.not.stringContaining('secret'),
    });
  });

  it('names a subject that nobody serves', async () => {
    await expect((await newBus()).request('tools.list', {})).rejects.toMatchObject({
      code: 'unavailable',
      message: expect.stringContaining('tools.list'),
    });
  });

  it('holds each id once, from before there is a consumer until it is done', async () => {
    const [bus, seen] = [await newBus(), []];
    let finish;
    const finished = new Promise((resolve) => (finish = resolve));
    for (const id of ['a:plan:1', 'b:plan:1', 'a:plan:1']) await bus.enqueue('documents', id, { id });
    bus.consume('documents', { concurrency: 5, handle: ({ id }) => (seen.push(id), finished) });

    await eventually('both to start', () => seen.length >= 2);
    expect(await bus.held('documents')).toEqual(new Set(['a:plan:1', 'b:plan:1']));
    expect(await bus.held('results')).toEqual(new Set());
    finish();
    await drained(bus);
    expect(seen).toEqual(['a:plan:1', 'b:plan:1']);
  });

  it('delivers again after a throw, and counts the deliveries', async () => {
    const [bus, counts] = [await newBus(), []];
    const handle = async (_message, { count }) => {
      if (counts.push(count) < 3) throw new Error('Not yet');
    };
    bus.consume('documents', { concurrency: 1, handle });
    await bus.enqueue('documents', 'a', {});
    await drained(bus);
    expect(counts).toEqual([1, 2, 3]);
  });

  it('works on as many at once as its consumer allows, and no more', async () => {
    const bus = await newBus();
    let [running, most, done] = [0, 0, 0];
    for (let id = 0; id < 12; id++) await bus.enqueue('documents', String(id), {});
    const handle = async () => {
      most = Math.max(most, ++running);
      await eventually('a full house', () => most >= 3);
      await sleep(10);
      [running, done] = [running - 1, done + 1];
    };
    bus.consume('documents', { concurrency: 3, handle });
    await drained(bus);
    expect({ most, done }).toEqual({ most: 3, done: 12 });
  });

  it('gives the front lane a turn, however long the back one is', async () => {
    const [bus, seen] = [await newBus(), []];
    for (let id = 0; id < 30; id++) await bus.enqueue('documents', String(id), id, { lane: 'back' });
    await bus.enqueue('documents', 'modest', 'modest', { again: true });
    expect(await bus.depth('documents')).toEqual({ waiting: 31, inHand: 0 });
    expect(await bus.held('documents')).toContain('29');

    const handle = (message, { lane, count }) => sleep(20, seen.push(`${message} ${lane} ${count}`));
    bus.consume('documents', { concurrency: 1, handle });
    await drained(bus);
    expect(seen.slice(0, 10)).toEqual(expect.arrayContaining(['modest front 2', '0 back 1']));
    expect(seen).toHaveLength(31);
  });

  it('finishes what it has in hand when it drains, and takes no more', async () => {
    const [bus, seen] = [await newBus(), []];
    let draining;
    const handle = async (message) => {
      await sleep(1);
      draining = bus.drain(60_000);
      seen.push(await sleep(100, message));
    };
    for (const id of ['a', 'b']) await bus.enqueue('documents', id, id);
    bus.consume('documents', { concurrency: 1, handle });
    await eventually('the drain to end', () => draining?.then(() => true));
    expect(seen).toEqual(['a']);
  });

  it('brings a notice to those who listen under its key, until they stop', async () => {
    const [bus, heard] = [await newBus(), []];
    const stop = bus.listen('events', 'a', (notice) => heard.push(`brief ${notice}`));
    bus.listen('events', 'a', (notice) => heard.push(`lasting ${notice}`));
    bus.notify('events', 'b', 0);
    bus.notify('events', 'a', 1);
    await eventually('the first notice', () => heard.length === 2);
    stop();
    bus.notify('events', 'a', 2);
    await eventually('the second notice', () => heard.includes('lasting 2'));
    expect(heard.sort()).toEqual(['brief 1', 'lasting 1', 'lasting 2']);
  });
});

describe('NATS, when things go wrong', () => {
  /** A process that takes a message and a request, and never finishes either. */
  function startVictim(namespace) {
    const script = `
      import { openBus } from '${new URL('../dist/index.js', import.meta.url)}';
      const bus = await openBus('${sharedServers().TEST_NATS_URL}', '${namespace}');
      const hang = (what) => () => new Promise(() => console.log(what));
      bus.consume('documents', { concurrency: 1, handle: hang('took the message') });
      bus.serve('memory.search', hang('took the request'));
      await bus.check();
      console.log('ready');`;
    return new Process([process.execPath, '--input-type=module', '-e', script], /ready/).start();
  }

  it.concurrent("hands on a dead service's message, and gives up its request", async () => {
    const [namespace, counts] = [newNamespace(), []];
    const bus = await open(sharedServers().TEST_NATS_URL, namespace);
    const victim = await startVictim(namespace);
    const request = bus.request('memory.search', {}).catch((error) => error);
    try {
      await bus.enqueue('documents', 'a', {});
      await eventually('both to be taken', () => victim.output.match(/took/g)?.length === 2);
    } finally {
      await victim.stop('SIGKILL');
    }
    bus.consume('documents', { concurrency: 1, handle: async (_message, { count }) => counts.push(count) });
    await drained(bus);
    expect(counts).toEqual([2]);
    expect(await request).toMatchObject({ code: 'unavailable' });
  });

  it.concurrent('leaves slow work with the service that is still at it', async () => {
    const [bus, counts] = [await open(sharedServers().TEST_NATS_URL), []];
    bus.serve('memory.search', () => sleep(11_000, 'at last'));
    bus.consume('documents', { concurrency: 2, handle: (_, { count }) => sleep(11_000, counts.push(count)) });
    await bus.enqueue('documents', 'a', {});
    expect(await bus.request('memory.search', {})).toBe('at last');
    await drained(bus);
    expect(counts).toEqual([1]);
  });

  it.concurrent('hands back at closing what it could not finish', async () => {
    const [url, namespace, seen] = [sharedServers().TEST_NATS_URL, newNamespace(), []];
    const [leaving, staying] = [await open(url, namespace), await open(url, namespace)];
    leaving.consume('documents', { concurrency: 1, handle: () => never(seen.push('leaving')) });
    await staying.enqueue('documents', 'a', {});
    await eventually('the message to be taken', () => seen.length > 0);
    await leaving.close();
    staying.consume('documents', { concurrency: 1, handle: async () => seen.push('staying') });
    await drained(staying);
    expect(seen).toEqual(['leaving', 'staying']);
  });

  it.concurrent('answers the requests in hand before it closes', async () => {
    const [url, namespace] = [sharedServers().TEST_NATS_URL, newNamespace()];
    const [leaving, asking] = [await open(url, namespace), await open(url, namespace)];
    leaving.serve('tools.list', async () => {
      await sleep(1);
      void leaving.close();
      return sleep(100, 'last words');
    });
    await leaving.check();
    expect(await asking.request('tools.list', {})).toBe('last words');
  });

  it.concurrent('refuses a message that is too large, and does not call that an outage', async () => {
    const bus = await open(sharedServers().TEST_NATS_URL);
    await expect(bus.enqueue('results', 'a', 'µ'.repeat(2 ** 22))).rejects.toMatchObject({
      code: 'too_large',
    });
  });

  it.concurrent('says what a wiped server has lost, and carries on', async () => {
    const servers = await startServers({ ...sharedServers(), TEST_NATS_URL: undefined });
    const [bus, other] = await Promise.all(
      [1, 2].map(() => NatsBus.connect(servers.urls.TEST_NATS_URL, 'wiped')),
    );
    const seen = [];
    const isUp = () =>
      bus.check().then(
        () => true,
        () => false,
      );
    try {
      bus.consume('documents', { concurrency: 1, handle: async (message) => seen.push(message) });
      bus.serve('tools.list', async () => []);
      await bus.enqueue('results', 'lost', {});
      let finishOld;
      bus.consume('tool_tasks', {
        concurrency: 1,
        handle: () => (finishOld ? never() : new Promise((go) => (finishOld = go))),
      });
      await bus.enqueue('tool_tasks', 'old', {});
      await eventually('the old task to start', () => finishOld);
      await servers.processes.TEST_NATS_URL.stop('SIGKILL');
      await eventually('the outage to show', async () => !(await isUp()));
      fs.rmSync(join(servers.folder, 'nats-server'), { recursive: true });
      await servers.processes.TEST_NATS_URL.start();
      await eventually('the bus to return', isUp);

      expect(await bus.held('results')).toEqual(new Set());
      expect(await bus.request('tools.list', {})).toEqual([]);
      await bus.enqueue('documents', 'new', 'after');
      await eventually('the consumer to return', () => seen.length > 0);
      expect(seen).toEqual(['after']);

      // The new task has the number that the old one had.
      other.consume('tool_tasks', { concurrency: 1, handle: () => never(seen.push('new task')) });
      await bus.enqueue('tool_tasks', 'new', {});
      await eventually('the new task to start', () => seen.includes('new task'));
      await sleep(100, finishOld());
      expect(await bus.held('tool_tasks')).toEqual(new Set(['new']));
    } finally {
      await Promise.all([bus.close(), other.close()]);
      await servers.stop();
    }
  });
});
