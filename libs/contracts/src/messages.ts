import type { Edits } from './api.js';
import type { Decision } from './approval.js';
import type { CheckClaim, CheckedClaim } from './claim-check.js';
import type { LiveText, SessionEvent, Validation } from './events.js';
import type { DraftCall } from './plan.js';
import type { Actor } from './identity.js';
import type { DocumentView, LibraryHit, Recollection, RetractionCheck } from './library.js';
import type { Mode } from './report.js';
import type { WithheldClaim } from './rules.js';
import type { Allowance, Charter, Hash, LibraryScope, SessionStatus } from './session.js';
import type { Cycle, NumberedSource, SettledStep, StepDefinition, StepResult } from './step.js';
import type { TenantErasure } from './tenant.js';
import type { ToolListing, ToolReply } from './tool.js';

export interface SessionAddress {
  tenant_id: string;
  session_id: string;
}

/** Everything that doing one step takes, by hash. The engine derives it from the log. */
export interface Task extends StepDefinition {
  session_id: string;
  attempt: number;
  time_limit_ms: number;
  /** Why the attempt before this one was no good. */
  last_failure?: string;
  allowance?: Allowance;
  cycles: Cycle[];
  /** It may ask for no more calls, and go no deeper. */
  must_answer: boolean;
  calls_a_phase: number;
  /** What people have said to the session while it ran. */
  guidance: Hash[];
  /** That, and the feedback on every rejected plan or draft. */
  remarks: Hash[];
  started_by: Actor;
  /** As routed; or, for the routing step, as the user gave them. */
  mission?: string;
  agent_id?: string;
  brief: Hash;
  plan?: { output: Hash; mode: Mode; plan_id?: string };
  sources: NumberedSource[];
  settled: SettledStep[];
  /** For `assemble`: what the checks came to, and why the session fell short, if it did. */
  verdict?: Validation & { withheld: WithheldClaim[]; status: 'complete' | 'partial'; budget_spent?: string };
}

export type TaskMessage = Task & SessionAddress;

/** Durable work queues. Delivery is at least once. */
export interface Queues {
  agent_tasks: TaskMessage;
  tool_tasks: TaskMessage;
  results: SessionAddress & { result: StepResult };
  documents: { tenant_id: string; document_id: string };
}

export const taskId = (session_id: string, step: { step_id: string; attempt: number }): string =>
  `${session_id}:${step.step_id}:${step.attempt}`;

interface Call<Message, Reply> {
  message: Message & { tenant_id: string };
  reply: Reply;
}

export interface SessionReceipt {
  session_id: string;
  status: SessionStatus;
}

/** A value small enough for a message, or the blob that holds it. */
export type Parcel<Value> = { value: Value } | { blob: Hash };

/** A call to draft: from exact input, from a query in words, or with neither, the tool's defaults for the goal. */
export interface CallWish {
  tool: string;
  input?: unknown;
  query?: string;
  purpose?: string;
  /** For a search from words: how many results to keep. */
  depth?: number;
}

/** Request and reply, by subject. A reply follows the commit that it reports. */
export interface Requests {
  'sessions.start': Call<
    { session_id: string; charter: Charter; fork?: { session_id: string; at_seq: number } },
    SessionReceipt
  >;
  'sessions.decide': Call<{ session_id: string; decision: Decision }, SessionReceipt>;
  'sessions.cancel': Call<{ session_id: string; by: Actor }, SessionReceipt>;
  'sessions.steer': Call<{ session_id: string; by: Actor; message: Hash }, SessionReceipt>;
  'sessions.resume': Call<{ session_id: string; by: Actor }, SessionReceipt>;
  'sessions.erase': Call<{ session_id: string; by: Actor }, undefined>;
  'tenants.erase': Call<object, TenantErasure>;

  'approvals.decide': Call<{ decision: Decision; edits?: Parcel<Edits> }, SessionReceipt>;

  'webhooks.set': Call<{ by: Actor; url: string }, { url: string; secret: string }>;
  'webhooks.delete': Call<{ by: Actor }, undefined>;

  'model.describe': Call<object, { model: string | null }>;
  'claims.check': Call<CheckClaim, CheckedClaim>;

  'tools.list': Call<object, ToolListing[]>;
  'tools.call': Call<{ tool: string; input: Parcel<unknown> }, Parcel<ToolReply>>;
  /** Checks calls against their tools and audits what they need, running nothing. One answer for each wish. */
  'tools.draft_calls': Call<
    { brief: Hash; remarks?: Hash[]; wishes: CallWish[] },
    { calls: DraftCall[]; problem?: string }[]
  >;
  'tools.check_retractions': Call<{ works: { doi?: string; pmid?: string }[] }, RetractionCheck[]>;

  'documents.check': Call<{ name: string; sha256: Hash; bytes: number }, { known?: DocumentView }>;
  /** `upload_id` holds the parts, and becomes the id of a document that is new. */
  'documents.add': Call<
    {
      name: string;
      sha256: Hash;
      bytes: number;
      parts: Hash[];
      upload_id: string;
      example: boolean;
      by: Actor | null;
    },
    DocumentView
  >;
  'documents.delete': Call<{ document_id: string; by: Actor }, undefined>;
  'documents.mark_drafts': Call<{ document_ids: string[] }, undefined>;
  'documents.mark_retracted': Call<
    { document_id: string; records: { record: number; retracted: boolean }[] },
    undefined
  >;
  'memory.search': Call<
    LibraryScope & { query: string; limit: number },
    { hits: LibraryHit[]; total: number; caveats: string[] }
  >;
  'memory.recall': Call<{ session_id: string }, Recollection>;
}

/** Broadcasts, each under a key. They may be lost, so nothing depends on one arriving. */
export interface Notices {
  /** Keyed by session. */
  events: (SessionEvent | LiveText)[];
  /** Keyed by `all`. */
  session_ended: { session_id: string };
  /** Also sent when someone signs out, or a tenant's limits change. */
  key_revoked: { key_id?: string };
}
