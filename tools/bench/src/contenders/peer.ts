import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import type { Report } from '@warrant/contracts';
import { cleanEnvironment, freePort, Process, runSql, startServers } from '@warrant/testing';
import { readStorage } from '../meters/storage.js';
import type { PeerEvent } from '../peers/serve.js';
import { postForEvents } from '../post-for-events.js';
import { requireApprovals, type Contender, type Finished } from './contender.js';

const LANGGRAPH = join(import.meta.dirname, '../../langgraph');
const BARE = join(import.meta.dirname, '../../dist/peers/bare.js');

export const startBare = (env: Record<string, string>): Promise<Contender> => startPeer([BARE], env);

export async function startLangGraph(env: Record<string, string>, ...flags: string[]): Promise<Contender> {
  installLangGraph();
  // It needs neither NATS nor Redis, and one that is named is not started.
  const servers = await startServers({ TEST_NATS_URL: '-', TEST_REDIS_URL: '-' });
  const DATABASE_URL = servers.urls.TEST_DATABASE_URL;
  try {
    const peer = await startPeer([join(LANGGRAPH, 'main.mjs'), ...flags], { ...env, DATABASE_URL });
    return {
      ...peer,
      processes: { ...peer.processes, postgres: [servers.processes.TEST_DATABASE_URL?.pid ?? NaN] },
      storage: () => readStorage((text) => runSql(DATABASE_URL, text)),
      stop: () => peer.stop().finally(() => servers.stop()),
    };
  } catch (error) {
    await servers.stop();
    throw error;
  }
}

function installLangGraph(): void {
  const changedAt = (file: string) =>
    fs.statSync(join(LANGGRAPH, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json')) return;
  console.error('Installing LangGraph…');
  const command = ['ci', '--prefix', LANGGRAPH, '--no-audit', '--no-fund', '--loglevel=error'];
  execFileSync('npm', command, { stdio: ['ignore', 2, 2] });
}

async function startPeer(command: string[], env: Record<string, string>): Promise<Contender> {
  const PORT = String(await freePort());
  const server = new Process([process.execPath, ...command], /Listening/, {
    env: { ...cleanEnvironment(), ...env, PORT },
  });
  await server.start();
  server.onOutput = (text) => process.stderr.write(text);
  return {
    processes: { node: [server.pid ?? NaN] },
    run: (goal) => deepDive(`http://127.0.0.1:${PORT}/missions`, goal),
    storage: () => Promise.resolve({ transactionIds: 0, bytesByTable: {} }),
    stop: () => server.stop('SIGKILL'),
  };
}

async function deepDive(missions: string, goal: string): Promise<Finished> {
  const approved: string[] = [];
  let [url, events] = [missions, 0];
  for (let request: object = { goal }; ; request = { approved: true }) {
    let last: PeerEvent | undefined;
    for await (last of postForEvents<PeerEvent>({ url }, '', request)) {
      events += 1;
      if (last.type === 'started') url += `/${last.session_id}`;
    }
    if (last?.type === 'complete') break;
    if (last?.type !== 'approval') throw new Error(`The stream of "${goal}" broke off.`);
    approved.push(last.checkpoint_type);
  }
  requireApprovals(goal, approved);
  return { events, report: async () => (await (await fetch(url)).json()) as Report };
}
