import { randomUUID } from 'node:crypto';
import { EXIT } from '../exit-codes.js';
import { withConnector } from './connect.js';
import { Follower } from './follower.js';
import { checkTarget, saveReport } from './report-file.js';
import { prepareRequest, type MissionOptions } from './request.js';
import { print, printJson, say, tell } from './terminal.js';

export interface RunOptions extends MissionOptions {
  yes?: boolean;
  out?: string;
  json?: boolean;
}

/** A person at the prompt may take their time over a draft. */
const APPROVAL_SECONDS = 7 * 24 * 3600;

export async function runCommand(goal: string, options: RunOptions): Promise<number> {
  const { files, out, yes = false, json } = options;
  await checkTarget(out ?? 'warrant-report-.md', files);

  return withConnector(async (connector) => {
    const request = await prepareRequest(connector, goal, options);
    const once = randomUUID();
    const { session_id } = await connector.use((client) =>
      client.start({ ...request, approval_timeout_s: APPROVAL_SECONDS }, once),
    );
    const follower = new Follower(connector, session_id, yes);
    const { status, reason = null } = await follower.follow();
    if (reason) say(`The session ended as ${status}. ${reason}`);

    const target = out ?? `warrant-report-${session_id.slice(0, 8)}.md`;
    const paths = follower.released
      ? await connector.use((client) => saveReport(client, session_id, target))
      : [];
    if (json) printJson({ session_id, status, reason, paths });
    else if (paths.length > 0) {
      tell(paths.length > 1 ? 'The report, and the files that it made, are in:' : 'The report is in:');
      print(paths.join('\n'));
    }
    return EXIT[status];
  });
}
