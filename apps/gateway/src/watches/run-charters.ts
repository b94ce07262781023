import { Injectable } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { Problem, stricterOf, type Brief, type Charter, type StartSession } from '@warrant/contracts';
import {
  CHANGE_DETECTION,
  findMission,
  isRerunWhole,
  libraryOf,
  lookUps,
  SET_ASIDE,
} from '@warrant/missions';
import { Blobs, Database, readSession, readSettings } from '@warrant/store';
import type { Caller } from '../identity/keys.js';
import { Baselines } from '../reports/baselines.js';
import { SessionStarter } from '../sessions/session-starter.js';
import { FOLLOWED_ERASED, questionOf } from './question.js';
import type { Approval, WatchRow } from './rows.js';
import { nextTime } from './schedule.js';

const [SHORTEST_WAIT_S, LONGEST_WAIT_S] = [300, 30 * 24 * 3600];

/**
 * Says what a watch's next run is. It is the whole mission until one has been released, and a comparison with the
 * last released run from then on, unless its mission is one to rerun whole. Once a plan is adopted, every run repeats its calls.
 */
@Injectable()
export class RunCharters {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly bus: Bus,
    private readonly sessions: SessionStarter,
    private readonly baselines: Baselines,
  ) {}

  async next(owner: Caller, watch: WatchRow, session_id: string): Promise<Charter> {
    const { tenant_id, watch_id, approval } = watch;
    const request = await this.requestFor(watch);
    if (!approval) return this.sessions.charter(owner, request, { session_id });

    const isWhole = !watch.follows && isRerunWhole(findMission(approval.mission));
    const earlier = isWhole ? undefined : await this.lastReleased(watch);
    const { goal, agent_id, autonomy, budget, approval_timeout_s } = request;
    const charter = await this.sessions.charter(
      owner,
      earlier
        ? { goal, agent_id, autonomy, budget, approval_timeout_s, mission: CHANGE_DETECTION }
        : { ...request, mission: approval.mission },
      { session_id },
    );
    const brief = await this.blobs.put(
      tenant_id,
      {
        ...(await this.blobs.get<Brief>(tenant_id, charter.brief)),
        ...(earlier
          ? await this.comparing(watch, approval, earlier, session_id)
          : { repeat: approval.repeat }),
      } satisfies Brief,
      session_id,
    );
    const { by, at, session_id: approved_in } = approval;
    const standing = by
      ? { watch_id, by, at, approved_in, signatures: await this.signaturesOf(tenant_id, brief) }
      : undefined;
    return { ...charter, brief, standing };
  }

  async comparedWith(tenant_id: string, { brief }: Charter): Promise<string | undefined> {
    return (await this.blobs.get<Brief>(tenant_id, brief)).baseline?.session_id;
  }

  /** A run waits for a person until the next one, and keeps to the tenant's settings as they are now. */
  private async requestFor(watch: WatchRow): Promise<StartSession> {
    const { tenant_id, request } = watch;
    const goal = await questionOf(this.database, this.blobs, watch);
    if (goal === undefined) throw new Problem('not_found', FOLLOWED_ERASED);
    const { loosest_autonomy } = await readSettings(this.database, tenant_id);
    const untilNext = (nextTime(watch, new Date()).getTime() - Date.now()) / 1000;
    return {
      ...request,
      goal,
      autonomy: request.autonomy && stricterOf(request.autonomy, loosest_autonomy),
      approval_timeout_s: Math.min(Math.max(Math.ceil(untilNext), SHORTEST_WAIT_S), LONGEST_WAIT_S),
    };
  }

  private async lastReleased({ tenant_id, watch_id, follows }: WatchRow): Promise<string | undefined> {
    const [run] = await this.database.query<{ session_id: string }>(
      tenant_id,
      `select session_id from watch_runs as run join sessions using (session_id)
       where watch_id = $1 and report is not null order by run.due_at desc limit 1`,
      [watch_id],
    );
    return run?.session_id ?? follows ?? undefined;
  }

  private async comparing(
    { tenant_id, follows }: WatchRow,
    approval: Approval,
    earlier: string,
    run: string,
  ) {
    const { baseline, works } = await this.baselines.after(tenant_id, earlier, run);
    const { charter, route } = await readSession(this.database, tenant_id, earlier);
    const asked = await this.blobs.get<Brief>(tenant_id, charter.brief);
    const {
      document_ids,
      example_library,
      set_aside = [],
    } = libraryOf(route?.mission ?? CHANGE_DETECTION, asked);
    const { searches } = approval;
    // An identifier goes only where the approved plan sent queries, and fiction goes nowhere.
    const permitted = lookUps(example_library ? [] : works).filter(
      ({ tool }) => follows !== null || searches.some((search) => search.tool === tool),
    );
    return {
      // Deleted documents stay named: with none named, the whole library would be searched.
      ...{ document_ids, example_library, attached: set_aside },
      inputs: { [SET_ASIDE]: set_aside.map(({ document_id }) => document_id) },
      baseline,
      repeat: { calls: [...searches, ...permitted], criteria: approval.repeat.criteria },
    };
  }

  private async signaturesOf(tenant_id: string, brief: string): Promise<string[]> {
    const wishes = (await this.blobs.get<Brief>(tenant_id, brief)).repeat?.calls ?? [];
    const drafts = await this.bus.request('tools.draft_calls', { tenant_id, brief, wishes });
    return [...new Set(drafts.flatMap(({ calls }) => calls.map(({ job }) => job.signature)))];
  }
}
