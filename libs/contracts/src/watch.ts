import { z } from 'zod';
import { StartSession } from './api.js';
import type { Actor } from './identity.js';
import type { SessionStatus } from './session.js';

const schedule = {
  /** Five fields: minute, hour, day of the month, month, day of the week. */
  cron: z.string().trim().max(200),
  /** An IANA name, such as `Europe/Berlin`. */
  timezone: z.string().trim().max(100).default('UTC'),
};

export const WatchMission = StartSession.omit({ approval_timeout_s: true }).extend(schedule);
export const FollowReport = z.strictObject({ session_id: z.string(), ...schedule });
export type CreateWatch = z.input<typeof WatchMission> | z.input<typeof FollowReport>;

/** The gravest first. `notice` is a correction or an expression of concern; `revised` is any other new wording. */
export const ChangeKind = z.enum([
  'retracted',
  'label_changed',
  'results_posted',
  'notice',
  'revised',
  'new',
]);
export type ChangeKind = z.infer<typeof ChangeKind>;

export const CHANGE_NAMES: Record<ChangeKind, string> = {
  retracted: 'Retracted',
  label_changed: 'Label changed',
  results_posted: 'Results posted',
  notice: 'Correction or concern',
  revised: 'Record changed',
  new: 'Newly found',
};

/** What watches have learnt of a report's sources since its release. It is no part of what was signed. */
export interface Freshness {
  stale: boolean;
  checked_at: string;
  /** The source and claim ids are the report's own. `found_by` is the session of the run that saw it first. */
  changes: { source_id: string; kind: ChangeKind; claim_ids: string[]; found_at: string; found_by: string }[];
  /** The sources that the last check could not look up. Nothing is known of them. */
  unchecked: string[];
}

export interface WatchRunView {
  due_at: string;
  /** Null until it starts, and for a run that was skipped. */
  session_id: string | null;
  status: SessionStatus | 'starting' | 'skipped';
  /** Why it was skipped, or ended as it did. */
  reason: string | null;
  released: boolean;
  /** The released session that it is compared with. Null for a run that lays down the baseline. */
  compared_with: string | null;
  /** Counts, null until its sources have been compared. */
  changes: Partial<Record<ChangeKind, number>> | null;
  unchecked: number | null;
}

export interface WatchView {
  watch_id: string;
  goal: string;
  mission: string | null;
  /** The session whose report it follows. */
  session_id: string | null;
  cron: string;
  timezone: string;
  status: 'active' | 'paused';
  /** Why Warrant paused it. */
  reason: string | null;
  next_run_at: string | null;
  /** Its runs are started in this name. */
  owner: Actor;
  /** What every later run asks. Null until a plan is adopted; `by` is null if the policy needed nobody for that. */
  approval: {
    by: Actor | null;
    at: string;
    session_id: string;
    queries: { tool: string; query: string }[];
  } | null;
  last_run: WatchRunView | null;
  created_at: string;
}

export interface WatchDetail extends WatchView {
  /** The latest 50, newest first. */
  runs: WatchRunView[];
}
