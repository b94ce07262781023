import { Option, type Command } from 'commander';
import type { WatchDetail, WatchRunView } from '@warrant/contracts';
import { withMissionOptions } from '../run/commands.js';
import type { MissionOptions } from '../run/request.js';
import { facts, listed, minute } from './layout.js';
import { Subject, warnIfNoServer, type Call } from './subject.js';

interface CreateOptions extends MissionOptions {
  cron: string;
  timezone: string;
  session?: string;
}

const CONTROLS = {
  run: 'Run a watch now, even while it is paused.',
  pause: "Stop a watch's schedule.",
  resume: "Restart a watch's schedule.",
} as const;

function runLine({ due_at, status, session_id, changes, reason }: WatchRunView): string {
  const counts = Object.entries(changes ?? {}).map(([kind, count]) => `${count} ${kind}`);
  return [minute(due_at), status, session_id, ...counts, reason].filter(Boolean).join(', ');
}

function shown(data: WatchDetail) {
  const queries = data.approval?.queries.map(({ tool, query }) => `${tool}: ${query}`) ?? [];
  const heading = facts({
    Watch: data.watch_id,
    Goal: data.goal,
    Follows: data.session_id,
    Schedule: `${data.cron} (${data.timezone})`,
    Status: data.status,
    Reason: data.reason,
    Next: minute(data.next_run_at),
    Owner: data.owner.name,
  });
  return {
    data,
    text: heading + listed('Approved queries', queries) + listed('Runs', data.runs.map(runLine)),
  };
}

async function create({ connector, client, args: [question], options, refuse }: Call<CreateOptions>) {
  const { cron, timezone, session: session_id } = options;
  if (question && session_id) refuse('give a question or --session, not both.');
  const { prepareRequest } = await import('../run/request.js');
  const what = session_id
    ? { session_id }
    : await prepareRequest(connector, question ?? refuse('give a question, or --session.'), options);
  const data = await (await client()).createWatch({ ...what, cron, timezone });
  warnIfNoServer(connector);
  return { data, text: data.watch_id };
}

export function addWatchCommands(program: Command): void {
  const watches = new Subject(program, 'watch', 'watches', {
    summary: 'Ask again on a schedule, and hear what changed.',
    examples: ['watch create "Is metformin safe in kidney disease?" --cron @weekly', 'watch list'],
  });

  watches.addList(
    { summary: 'List the watches.', examples: ['watch list'] },
    (client, paging) => client.watches(paging),
    {
      id: ({ watch_id }) => watch_id,
      status: ({ status }) => status,
      schedule: ({ cron }) => cron,
      next: ({ next_run_at }) => minute(next_run_at),
      goal: ({ goal }) => goal,
    },
  );

  const help = {
    summary: 'Watch a question, or the sources of a released report, and print the id.',
    examples: [
      'watch create "Is metformin safe in kidney disease?" --cron "0 7 * * MON" --timezone Europe/Berlin',
      'watch create --session <id> --cron @daily',
    ],
  };
  const follow = new Option('--session <id>', "follow this session's report, in place of a question");
  withMissionOptions(
    watches
      .add('create [question]', help, create)
      .requiredOption('--cron <schedule>', 'five fields, or a name such as @weekly')
      .option('--timezone <name>', 'an IANA name', 'UTC')
      .addOption(follow.conflicts(['files', 'examples', 'mission', 'input', 'agent', 'workers', 'autonomy'])),
  );

  watches.add(
    'view <id>',
    { summary: 'Show a watch, its approved queries and its runs.', examples: ['watch view <id>'] },
    async ({ client, id }) => shown(await (await client()).watch(id)),
  );
  for (const verb of ['run', 'pause', 'resume'] as const) {
    watches.add(
      `${verb} <id>`,
      { summary: CONTROLS[verb], examples: [`watch ${verb} <id>`] },
      async ({ client, connector, id }) => {
        const data = await (await client()).controlWatch(id, verb);
        if (verb !== 'pause') warnIfNoServer(connector);
        return shown(data);
      },
    );
  }
  watches.addRemoval('delete', 'Delete a watch. Its sessions stay.', (client, id) => client.deleteWatch(id));
}
