import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { openDatabase } from '@warrant/store';
import { createSandbox, eventually } from '@warrant/testing';
import { Quarantine } from './quarantine.js';

let sandbox, database;
beforeAll(async () => {
  sandbox = await createSandbox();
  database = await openDatabase({ url: sandbox.env.DATABASE_URL, poolSize: 4 });
});
afterAll(() => database.close().then(sandbox.drop));

const tenant_id = randomUUID();
const never = () => new Promise(() => undefined);

it('sets aside the task that crashes its process, and none of those that die with it', async () => {
  const fates = new Map();
  const tasks = ['poison', ...Array.from({ length: 24 }, (_, number) => `bystander ${number}`)];
  let crashes = 0;
  while (fates.size < tasks.length) {
    // One life of a process. Once it has crashed, nothing in it starts or finishes.
    let crashed = false;
    const lifeline = { query: (...query) => (crashed ? never() : database.query(...query)) };
    const quarantine = new Quarantine(lifeline);
    for (const task_id of tasks.filter((one) => !fates.has(one))) {
      const run = async () => {
        await sleep(task_id === 'poison' ? 20 : 40);
        crashed ||= task_id === 'poison';
        return crashed ? never() : 'done';
      };
      void quarantine
        .restart({ tenant_id, task_id }, run)
        .then((fate) => fates.set(task_id, fate ?? 'set aside'));
    }
    await eventually('a crash or the end', () => crashed || fates.size === tasks.length);
    crashes += Number(crashed);
    await sleep(50);
  }
  expect([...fates].filter(([, fate]) => fate !== 'done')).toEqual([['poison', 'set aside']]);
  expect(crashes).toBe(5);
});

it('holds nothing against a task that is handed back in good order', async () => {
  for (let deployments = 0; deployments < 8; deployments++) {
    const quarantine = new Quarantine(database);
    const started = await new Promise((resolve) => {
      void quarantine.restart({ tenant_id, task_id: 'long' }, () => never(resolve(true))).then(resolve);
    });
    expect(started).toBe(true);
    await quarantine.beforeApplicationShutdown();
  }
});
