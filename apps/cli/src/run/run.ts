import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { parseInput, Problem, StartSession, type Autonomy } from '@warrant/contracts';
import { EXIT } from '../exit-codes.js';
import { Connector } from './connect.js';
import { checkPaths, formatOf, uploadAll } from './files.js';
import { Follower } from './follower.js';
import { inputsFrom } from './inputs.js';
import { say } from './terminal.js';

export interface RunOptions {
  files?: string[];
  examples?: boolean;
  mission?: string;
  input?: string[];
  agent?: string;
  workers?: string[];
  autonomy?: Autonomy;
  yes?: boolean;
  out?: string;
}

/** A person at the prompt may take their time over a draft. */
const APPROVAL_SECONDS = 7 * 24 * 3600;

export async function runCommand(goal: string, options: RunOptions): Promise<number> {
  const { files = [], input = [], examples, mission, agent, workers, autonomy, out } = options;
  const request = parseInput(StartSession, {
    goal,
    mission,
    autonomy,
    agent_id: agent,
    extra_workers: workers,
    example_library: examples,
    approval_timeout_s: APPROVAL_SECONDS,
  });
  if (input.length > 0 && !mission) throw new Problem('invalid_input', '--input needs --mission.');
  await checkPaths(files, out);

  const connector = new Connector();
  try {
    const documents = await connector.use((client) => uploadAll(client, files));
    const document_ids = [...new Set(documents.values())];
    const listed = input.length > 0 ? await connector.use((client) => client.missions()) : undefined;
    const wanted = listed?.items.find(({ id }) => id === mission);
    const inputs = wanted && inputsFrom(input, wanted.inputs, documents);
    const once = randomUUID();
    const { session_id } = await connector.use((client) =>
      client.start({ ...request, document_ids, inputs }, once),
    );
    const follower = new Follower(connector, session_id, options.yes ?? false);
    const { status, reason } = await follower.follow();

    if (reason) say(`The session ended as ${status}. ${reason}`);
    if (follower.released) {
      const path = resolve(out ?? `warrant-report-${session_id.slice(0, 8)}.md`);
      await writeFile(path, await connector.use((client) => client.exportReport(session_id, formatOf(out))));
      say('The report is in:');
      console.log(path);
      if ((await connector.use((client) => client.report(session_id))).files) {
        const archive = path.replace(/(?:\.\w+)?$/, '-files.zip');
        await writeFile(archive, await connector.use((client) => client.exportReport(session_id, 'zip')));
        say('The files that it made are in:');
        console.log(archive);
      }
    }
    return EXIT[status];
  } finally {
    await connector.close();
  }
}
