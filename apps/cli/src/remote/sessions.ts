import type { Command } from 'commander';
import type { SessionReceipt, SessionStatus, SessionView, StreamedEvent } from '@warrant/contracts';
import { EXIT } from '../exit-codes.js';
import { OUT_FORMATS, SESSION_EXITS, withMissionOptions } from '../run/commands.js';
import { noticeLine, progressLine } from '../run/progress.js';
import type { MissionOptions } from '../run/request.js';
import { print, printJson } from '../run/terminal.js';
import { facts, minute } from './layout.js';
import { Subject, warnIfNoServer } from './subject.js';

export const receipt = (data: SessionReceipt) => ({
  data,
  text: `The session is ${data.status.replace('_', ' ')}.`,
});

const describe = (session: SessionView) =>
  facts({
    Session: session.session_id,
    Goal: session.goal,
    Mission: session.mission,
    Status: session.status,
    Reason: session.reason,
    Mode: session.mode,
    Report: session.released ? 'released' : 'not released',
    Stale: session.freshness?.stale ? 'yes: its sources have changed' : undefined,
    Tokens: session.usage.total_tokens,
    Started: `${minute(session.created_at) ?? ''} by ${session.started_by.name}`,
  });

function lineOf(event: StreamedEvent): string | undefined {
  if (event.type === 'hitl_request')
    return `Waiting for a person: warrant approval view ${event.checkpoint_id}`;
  if (event.type === 'session_complete') return `It ended as ${event.status}. ${event.reason ?? ''}`.trim();
  return noticeLine(event) ?? progressLine(event);
}

export function addSessionCommands(program: Command): void {
  const sessions = new Subject(program, 'session', 'sessions', {
    summary: 'Start, follow and steer sessions, and get their reports.',
    examples: ['session list', 'session follow <id>', 'session report <id> -o report.docx'],
  });
  addReading(sessions);
  addControls(sessions);
}

function addReading(sessions: Subject): void {
  sessions
    .addList(
      { summary: 'List sessions, newest first.', examples: ['session list --status awaiting_approval'] },
      (client, paging, { status }: { status?: SessionStatus }) => client.sessions({ ...paging, status }),
      {
        id: ({ session_id }) => session_id,
        status: ({ status }) => status,
        mission: ({ mission }) => mission,
        started: ({ created_at }) => minute(created_at),
        goal: ({ goal }) => goal,
      },
    )
    .option('-s, --status <status>', 'only those that are running, awaiting_approval, complete and so on');

  sessions.add(
    'view <id>',
    { summary: 'Show where a session stands.', examples: ['session view <id> --json'] },
    async ({ client, id }) => {
      const data = await (await client()).session(id);
      return { data, text: describe(data) };
    },
  );

  sessions.add(
    'follow <id>',
    {
      summary: 'Show what a session has done, and go on until it ends.',
      examples: ['session follow <id>', 'session follow <id> --json'],
      notes: `With --json, each event is one line. Ctrl-C leaves the session running.\n${SESSION_EXITS}`,
    },
    async ({ connector, id, options }) => {
      const { status } = await connector.follow(id, (event) => {
        const line = lineOf(event);
        if (options.json) printJson(event, 0);
        else if (line) print(line);
      });
      return { exitCode: EXIT[status] };
    },
  );

  sessions
    .add<{ out?: string }>(
      'report <id>',
      {
        summary: 'Print a released report as Markdown, or write it to a file.',
        examples: ['session report <id>', 'session report <id> -o report.docx'],
      },
      async ({ client, id, options: { out, json } }) => {
        if (out) {
          const { checkTarget, saveReport } = await import('../run/report-file.js');
          await checkTarget(out);
          const paths = await saveReport(await client(), id, out);
          return { data: { paths }, text: paths.join('\n') };
        }
        if (json) return { data: await (await client()).report(id) };
        return { text: (await (await (await client()).reportFile(id, 'md')).text()).trimEnd() };
      },
    )
    .option('-o, --out <file>', `write it as ${OUT_FORMATS}`);
}

function addControls(sessions: Subject): void {
  const start = sessions.add<MissionOptions>(
    'start <question>',
    {
      summary: 'Start a session and print its id. `warrant run` would wait for it.',
      examples: ['session start "What is known about the safety of metformin?" --files label.pdf'],
    },
    async ({ connector, args: [question = ''], options }) => {
      const request = await (await import('../run/request.js')).prepareRequest(connector, question, options);
      const once = crypto.randomUUID();
      const data = await connector.use((client) => client.start(request, once));
      warnIfNoServer(connector);
      return { data, text: data.session_id };
    },
  );
  withMissionOptions(start);

  sessions.add(
    'steer <id> <message>',
    { summary: 'Give a session guidance.', examples: ['session steer <id> "Leave out animal studies"'] },
    async ({ client, connector, args: [id = '', message = ''] }) => {
      const data = await (await client()).steer(id, message);
      warnIfNoServer(connector);
      return receipt(data);
    },
  );
  sessions.add(
    'resume <id>',
    { summary: 'Ask afresh for the approval on which a session paused.', examples: ['session resume <id>'] },
    async ({ client, id }) => receipt(await (await client()).resume(id)),
  );
  sessions.add(
    'cancel <id>',
    { summary: 'End a session.', examples: ['session cancel <id>'] },
    async ({ client, id }) => receipt(await (await client()).cancel(id)),
  );
  sessions.addRemoval('delete', 'Erase a session and its report.', (client, id) => client.deleteSession(id));
}
