import type { SourceView } from './api.js';
import type { EventOf, SessionEvent } from './events.js';
import type { Criteria, Plan } from './plan.js';
import type { Claim, Gap, ReportSource } from './report.js';
import type { RuleFinding } from './rules.js';
import type { Specialist, Usage } from './session.js';
import type { TextRole } from './source.js';
import type { Outcome } from './step.js';

// What the read routes send.

/** The log holds hashes. On the stream, these events also have the content behind them. */
interface Contents {
  session_started: { goal: string };
  session_steered: { text: string };
  plan_generated: { alternatives: Plan[]; recommendation_reason: string; criteria: Criteria };
  /** A chat's answer also has its claims. */
  text_kept: { text: string; claims?: Claim[]; sources?: ReportSource[]; gaps?: Gap[] };
}

export type StreamedEvent =
  | Exclude<SessionEvent, { type: keyof Contents }>
  | { [Type in keyof Contents]: Omit<EventOf<Type>, keyof Contents[Type]> & Contents[Type] }[keyof Contents];

/** A source with its layout: where each heading, paragraph and table row stands in `text`. */
export interface LaidOutSource extends SourceView {
  blocks: { role: TextRole; start: number; end: number; page?: number }[];
}

export interface ModelView {
  /** Null in extractive mode. */
  model: string | null;
}

export interface ConversationView {
  conversation_id: string;
  /** The first question. */
  title: string;
  created_at: string;
}

export interface AgentListing extends Specialist {
  /** Made by this tenant, not built in. */
  own: boolean;
}

export interface WorkerListing {
  id: string;
  name: string;
  description: string;
  tier: string;
  tools: string[];
  stats: Record<'instances' | 'success_rate' | 'retries' | 'mean_ms' | 'mean_cost_usd', number> | null;
}

export interface InstanceView {
  instance_id: string;
  parent_instance_id: string | null;
  level: number;
  agent_type: string;
  task: string;
  status: string;
  started_at: string;
  ended_at?: string;
  /** The hash of what it delivered. */
  result?: string;
  retries?: number;
  ms?: number;
  usage?: Usage;
}

/** One attempt at one step. Only an admin gets the fields after `outcome`. */
export interface TraceItem {
  step_id: string;
  at: string;
  ms: number;
  usage?: Usage;
  outcome: Outcome;
  model?: string;
  /** Null where a message has been erased. */
  messages?: ({ role: string; content?: string | null; [field: string]: unknown } | null)[];
  reply?: string;
  fields?: Record<string, unknown>[];
  findings?: RuleFinding[];
  detail?: string;
  warnings?: string[];
}

export type AuditVerification =
  { intact: true; entries: number; head: string } | { intact: false; broken_at: number };
