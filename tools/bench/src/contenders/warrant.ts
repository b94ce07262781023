import fs from 'node:fs';
import type { Client } from '@warrant/client';
import { openDatabase } from '@warrant/store';
import { runMission, runSql } from '@warrant/testing';
import { deploy, type Topology } from '../deployment.js';
import { readStorage, type Storage } from '../meters/storage.js';
import { requireApprovals, type Contender, type Finished } from './contender.js';

export async function startWarrant(topology: Topology, env: Record<string, string>): Promise<Contender> {
  const { warrant, client, processes, stop } = await deploy(topology, env);
  const url = warrant.sandbox?.env.DATABASE_URL;
  return {
    processes: processes(),
    run: (goal) => deepDive(client, goal),
    storage: () => (url ? readStorage((text) => runSql(url, text)) : embeddedStorage(warrant.directory)),
    stop,
  };
}

async function deepDive(client: Client, goal: string): Promise<Finished> {
  const { session_id, events, ending } = await runMission(client, { goal, mission: 'deep_dive' });
  if (ending.status !== 'complete')
    throw new Error(`"${goal}" ended ${ending.status}: ${ending.reason ?? 'no reason given'}`);
  const approved = events.flatMap((event) => (event.type === 'hitl_approved' ? event.checkpoint_type : []));
  requireApprovals(goal, approved);
  return { events: events.length, report: () => client.report(session_id) };
}

/** The embedded database takes no second connection, so a copy of it is read, made while it is idle. */
async function embeddedStorage(directory: string): Promise<Storage> {
  const copy = `${directory}-copy`;
  try {
    fs.cpSync(directory, copy, { recursive: true });
    const database = await openDatabase({ directory: copy });
    return await readStorage((text) => database.query(null, text)).finally(() => database.close());
  } finally {
    fs.rmSync(copy, { recursive: true, force: true });
  }
}
