import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { parseInput, StartSession, type Autonomy } from '@warrant/contracts';
import { EXIT } from '../exit-codes.js';
import { Connector } from './connect.js';
import { checkPaths, formatOf, uploadAll } from './files.js';
import { Follower } from './follower.js';
import { say } from './terminal.js';

export interface RunOptions {
  files?: string[];
  examples?: boolean;
  mission?: string;
  agent?: string;
  workers?: string[];
  autonomy?: Autonomy;
  yes?: boolean;
  out?: string;
}

/** A person at the prompt may take their time over a draft. */
const APPROVAL_SECONDS = 7 * 24 * 3600;

export async function runCommand(goal: string, options: RunOptions): Promise<number> {
  const { files = [], examples, mission, agent, workers, autonomy, out } = options;
  const request = parseInput(StartSession, {
    goal,
    mission,
    autonomy,
    agent_id: agent,
    extra_workers: workers,
    example_library: examples,
    approval_timeout_s: APPROVAL_SECONDS,
  });
  await checkPaths(files, out);

  const connector = new Connector();
  try {
    const document_ids = await connector.use((client) => uploadAll(client, files));
    const once = randomUUID();
    const { session_id } = await connector.use((client) => client.start({ ...request, document_ids }, once));
    const follower = new Follower(connector, session_id, options.yes ?? false);
    const { status, reason } = await follower.follow();

    if (reason) say(`The session ended as ${status}. ${reason}`);
    if (follower.released) {
      const path = resolve(out ?? `warrant-report-${session_id.slice(0, 8)}.md`);
      await writeFile(path, await connector.use((client) => client.exportReport(session_id, formatOf(out))));
      say('The report is in:');
      console.log(path);
    }
    return EXIT[status];
  } finally {
    await connector.close();
  }
}
