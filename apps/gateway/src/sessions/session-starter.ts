import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import {
  CHAT_MISSION,
  CheckpointType,
  DEFAULT_BUDGET,
  Problem,
  stricterOf,
  type Fork,
  type Brief,
  type Charter,
  type SessionReceipt,
  type StartSession,
} from '@warrant/contracts';
import { chatSpecialist, findMission, findWorker, specialists } from '@warrant/missions';
import { Blobs, Database, readSettings, sha256, type SessionRow } from '@warrant/store';
import { Agents } from '../catalogue/agents.js';
import { LIVE_KEY, type Caller } from '../identity/keys.js';
import { Briefing } from './briefing.js';

export const CALLS_A_PHASE = 8;

/** What makes a session one turn of a conversation. */
export type ChatTurn = Pick<Charter, 'conversation_id' | 'calls_a_phase'> &
  Pick<Brief, 'history' | 'document_ids'>;

/** Checks a request against the catalogue and the tenant's library, and hands it to the orchestrator. */
@Injectable()
export class SessionStarter {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly bus: Bus,
    private readonly agents: Agents,
    private readonly briefing: Briefing,
  ) {}

  async start(
    caller: Caller,
    request: StartSession,
    idempotencyKey?: string,
    chat?: ChatTurn,
  ): Promise<SessionReceipt> {
    // The same key names the same session, so the log's own key makes a repeat harmless.
    const session_id = idempotencyKey ? uuidFrom(caller.actor.key_id + idempotencyKey) : randomUUID();
    const charter = await this.charter(caller, request, { session_id, chat });
    return this.bus.request('sessions.start', { tenant_id: caller.tenant_id, session_id, charter });
  }

  /** Makes every check of a request, and starts nothing. */
  async charter(
    { tenant_id, actor }: Caller,
    request: StartSession,
    { session_id, chat }: { session_id?: string; chat?: ChatTurn } = {},
  ): Promise<Charter> {
    const { goal, inputs, document_ids, example_library, extra_workers, approval_timeout_s } = request;
    const mission = chat ? CHAT_MISSION : request.mission && findMission(request.mission).id;
    const agent_id = request.agent_id ?? (chat && chatSpecialist);
    const scope = { document_ids: document_ids?.length ? document_ids : undefined, example_library };
    const [settings, has_clinician, agents, instructions] = await Promise.all([
      readSettings(this.database, tenant_id),
      this.hasClinician(tenant_id),
      this.candidates(tenant_id, agent_id),
      this.briefing.prepare(tenant_id, mission || undefined, { goal, ...scope, inputs }, session_id),
    ]);
    const brief: Brief = {
      ...instructions,
      document_ids: document_ids ? scope.document_ids : chat?.document_ids,
      agents,
      extra_workers: extra_workers?.map((id) => findWorker(id).id),
      history: chat?.history,
    };

    const { loosest_autonomy, default_autonomy } = settings;
    const autonomy = stricterOf(request.autonomy ?? default_autonomy, loosest_autonomy);
    if (request.autonomy && autonomy !== request.autonomy) {
      throw new Problem(
        'invalid_input',
        `autonomy: this tenant allows nothing looser than ${loosest_autonomy} (loosest_autonomy)`,
      );
    }
    const approval_seconds = { ...settings.approval_seconds };
    if (approval_timeout_s)
      for (const type of CheckpointType.options) approval_seconds[type] = approval_timeout_s;
    return {
      mission: mission || undefined,
      agent_id,
      conversation_id: chat?.conversation_id,
      calls_a_phase: chat?.calls_a_phase ?? CALLS_A_PHASE,
      brief: await this.blobs.put(tenant_id, brief, session_id),
      autonomy,
      approval_seconds,
      budget: { ...DEFAULT_BUDGET, ...request.budget },
      started_by: actor,
      has_clinician,
    };
  }

  async fork(
    { tenant_id, actor }: Caller,
    parent: SessionRow,
    { at_seq, goal }: Fork,
  ): Promise<SessionReceipt> {
    if (parent.charter.conversation_id)
      throw new Problem('invalid_input', 'A chat turn cannot be forked. Send another message instead.');
    if (at_seq > parent.seq)
      throw new Problem('invalid_input', `at_seq: the session has only ${parent.seq} events`);
    const [{ loosest_autonomy }, has_clinician, brief] = await Promise.all([
      readSettings(this.database, tenant_id),
      this.hasClinician(tenant_id),
      this.blobs.get<Brief>(tenant_id, parent.charter.brief),
    ]);
    const mission = parent.route?.mission ?? parent.charter.mission;
    const session_id = randomUUID();
    const renewed = goal && (await this.briefing.prepare(tenant_id, mission, { ...brief, goal }, session_id));
    const charter: Charter = {
      ...parent.charter,
      ...parent.route,
      brief: renewed ? await this.blobs.put(tenant_id, renewed, session_id) : parent.charter.brief,
      autonomy: stricterOf(parent.charter.autonomy, loosest_autonomy),
      started_by: actor,
      standing: undefined,
      has_clinician,
    };
    const fork = { session_id: parent.session_id, at_seq };
    return this.bus.request('sessions.start', { tenant_id, session_id, charter, fork });
  }

  private async hasClinician(tenant_id: string): Promise<boolean> {
    const keys = await this.database.query(
      tenant_id,
      `select from api_keys where role = 'clinician' and ${LIVE_KEY} limit 1`,
    );
    return keys.length > 0;
  }

  /** The tenant's own specialists that the session could use: the one named, or all for L1 to choose from. */
  private async candidates(tenant_id: string, agent_id: string | undefined): Promise<Brief['agents']> {
    if (specialists.some(({ id }) => id === agent_id)) return undefined;
    const own = (await this.agents.list(tenant_id)).filter(
      ({ id }) => agent_id === undefined || id === agent_id,
    );
    if (own.length > 0) return own;
    if (agent_id === undefined) return undefined;
    throw new Problem('not_found', 'agent_id: there is no such specialist. GET /api/agents lists them.');
  }
}

const uuidFrom = (name: string) =>
  sha256(name).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-a$4-$5');
