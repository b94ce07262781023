import type { Client } from '@warrant/client';
import {
  CheckpointType,
  SessionStatus,
  StartSession,
  stricterOf,
  type InputListing,
  type SessionEvent,
  type SessionView,
} from '@warrant/contracts';
import { z } from 'zod';
import { defineTool } from './tool.js';

const MOST_PROGRESS = 20;

const inputLine = ({ name, type, required, description, options }: InputListing) =>
  `  inputs.${name} (${options?.join(' | ') ?? type}${required ? ', required' : ''}): ${description}`;

export const listMissions = defineTool({
  name: 'list_missions',
  title: 'List the missions',
  description: 'The kinds of research that Warrant does, and the inputs that each takes.',
  input: z.strictObject({}),
  async run(_, { api }) {
    const { items } = await api.missions();
    return items
      .flatMap(({ id, purpose, inputs }) => [`${id}: ${purpose}`, ...inputs.map(inputLine)])
      .join('\n');
  },
});

const { shape } = StartSession;

export const startMission = defineTool({
  name: 'start_mission',
  title: 'Start a mission',
  description:
    'Starts a research mission and returns at once. Nothing is searched until a person approves its plan. Then call follow_mission.',
  input: z.strictObject({
    goal: shape.goal.describe('The question, in full'),
    mission: shape.mission.describe('An id from list_missions. Chosen from the goal when absent'),
    inputs: shape.inputs.describe('As list_missions names them. Most are read from the goal when absent'),
    document_ids: shape.document_ids.describe('Of the library, search only these'),
    example_library: shape.example_library.describe('Search only the fictional example library'),
    approval_timeout_s: shape.approval_timeout_s.describe('How long to wait for a person before pausing'),
  }),
  output: z.object({ session_id: z.string(), status: SessionStatus }),
  startsWork: true,
  async run(request, { api, id }) {
    // The goal becomes outside queries, and its author is a model that may have read the library.
    const { default_autonomy, loosest_autonomy } = await api.settings();
    const autonomy = stricterOf('balanced', stricterOf(default_autonomy, loosest_autonomy));
    return { ...(await api.start({ ...request, autonomy }, id)) };
  },
});

export const followMission = defineTool({
  name: 'follow_mission',
  title: 'Follow a mission',
  description:
    'Waits until a mission needs a person, ends, or wait_s has passed, and says where it stands and what to do next.',
  input: z.strictObject({
    session_id: z.string(),
    after: z.int().min(0).default(0).describe('The `after` of the last reply, so as to wait for what is new'),
    wait_s: z.number().min(1).max(50).default(25),
  }),
  output: z.object({
    status: SessionStatus,
    reason: z.string().nullable(),
    progress: z.array(z.string()),
    waiting_for: z.array(
      z.object({ checkpoint_id: z.string(), checkpoint_type: CheckpointType, expires_at: z.string() }),
    ),
    after: z.int(),
    next: z.string(),
  }),
  async run({ session_id, after, wait_s }, { api, origin, signal }) {
    const enough = new AbortController();
    const clock = setTimeout(() => enough.abort(), wait_s * 1000);
    const progress = [];
    try {
      const following = { after, patienceMs: 0, signal: AbortSignal.any([signal, enough.signal]) };
      for await (const event of api.events(session_id, following)) {
        after = event.seq;
        progress.push(...progressOf(event));
        if (await needsPerson(api, event)) break;
      }
    } catch (error) {
      if (!enough.signal.aborted) throw error;
    } finally {
      clearTimeout(clock);
    }

    const session = await api.session(session_id);
    const pending = session.status === 'awaiting_approval' ? await pendingIn(api, session_id) : [];
    return {
      ...{ status: session.status, reason: session.reason, after },
      progress: progress.slice(-MOST_PROGRESS),
      waiting_for: pending.map(({ checkpoint_id, checkpoint_type, expires_at }) => ({
        checkpoint_id,
        checkpoint_type,
        expires_at,
      })),
      next: nextStep(session, `${origin}/sessions/${session.session_id}`),
    };
  },
});

const pendingIn = async (api: Client, session_id: string) =>
  (await api.approvals({ session_id, status: 'pending' })).items;

/** The log also holds requests that were answered long ago. */
async function needsPerson(api: Client, event: SessionEvent): Promise<boolean> {
  if (event.type === 'session_paused') return (await api.session(event.session_id)).status === 'paused';
  if (event.type !== 'hitl_request') return false;
  return (await pendingIn(api, event.session_id)).some((one) => one.checkpoint_id === event.checkpoint_id);
}

function progressOf(event: SessionEvent): string[] {
  switch (event.type) {
    case 'planning_started':
      return [`Planning the mission ${event.mission}`];
    case 'hitl_approved':
    case 'hitl_rejected':
      return [`${event.checkpoint_type}: ${event.type === 'hitl_approved' ? 'approved' : 'rejected'}`];
    case 'tool_call_complete':
      return [`${event.tool}: ${event.status}, ${event.kept} kept`];
    case 'tool_call_error':
      return [`${event.tool}: failed`];
    case 'validation_started':
      return ['Checking the draft'];
    default:
      return [];
  }
}

function nextStep({ status, released }: SessionView, page: string): string {
  if (released) return 'Call read_report.';
  if (status === 'awaiting_approval')
    return `Only a person can decide this. Ask the user to open ${page}, then call follow_mission again.`;
  if (status === 'paused') return `It is paused with its work kept. A person can resume it at ${page}.`;
  return status === 'queued' || status === 'running'
    ? 'Call follow_mission again.'
    : 'It ended without a report.';
}
