import { z } from 'zod';
import type { Role } from './identity.js';
import type { Place, SourceIdentity } from './source.js';
import type { ToolStatus } from './tool.js';

export const Mode = z.enum(['model', 'extractive']);
export type Mode = z.infer<typeof Mode>;

/** A claim as every model reply states it. */
export const StatedClaim = z.object({
  text: z.string(),
  kind: z.enum(['finding', 'inference', 'computed']),
  evidence: z.array(z.string()),
});
export type StatedClaim = z.infer<typeof StatedClaim>;

export interface DraftClaim extends StatedClaim {
  claim_id: string;
  /** Code copied the text from the cited sentences, so no judge is needed. */
  quoted?: boolean;
  /** The reviewer who reworded or re-cited it. */
  edited_by?: string;
}

/** `source.text.slice(start, end) === quote`, always. */
export interface Citation extends Place {
  source_id: string;
  quote: string;
  start: number;
  end: number;
}

export interface Claim extends Omit<DraftClaim, 'evidence'> {
  citations: Citation[];
}

/** A `label` is written by code, never by a model. */
export type Cell =
  | { type: 'claims'; claim_ids: string[] }
  | { type: 'source'; source_id: string }
  | { type: 'label'; text: string }
  /** A model's rating, or a figure computed from its ratings. It falls with the claim that it rests on. */
  | { type: 'rating'; value: string; rests_on: string }
  | { type: 'not_found' };

export type Block =
  | { type: 'paragraph'; claim_ids: string[] }
  /** With a `source_id`, the list is that source's card, or the part of it that `label` names. */
  | { type: 'list'; claim_ids: string[]; source_id?: string; label?: string }
  | { type: 'table'; columns: string[]; rows: Cell[][] }
  | { type: 'timeline'; entries: { date: string; claim_id: string }[] };

export interface Section {
  heading: string;
  blocks: Block[];
  /** Written by code: why the section is empty, or how to read it. */
  note?: string;
}

/** A report's body before its claims are ruled on. */
export interface Draft {
  sections: Section[];
  claims: DraftClaim[];
}

export interface SearchLogEntry {
  tool: string;
  query: string;
  at: string;
  status: ToolStatus;
  total_count: number | null;
  kept: number;
  /** The tool's whole input, so that the search can be repeated. */
  input?: Record<string, unknown>;
  detail?: string;
}

export type GapReason =
  | 'nothing_found'
  | 'search_empty'
  | 'search_failed'
  | 'search_refused'
  | 'search_incomplete'
  | 'not_configured'
  | 'step_failed'
  | 'step_skipped'
  | 'divergence'
  | 'evidence_omitted'
  | 'source_retracted'
  | 'claims_withheld'
  | 'reviewer_edit'
  | 'rule_warning'
  | 'not_checked'
  | 'budget_spent';

export interface Gap {
  reason: GapReason;
  detail: string;
}

export interface ReportSource extends SourceIdentity {
  source_id: string;
  tool: string;
}

export interface SignOff {
  key_id: string;
  name: string;
  role: Role;
  at: string;
  /** The approval was given in advance, as with `--yes`: nobody read this draft first. */
  unattended: boolean;
  /** The hash of the report as it was shown, with `sign_off` null. */
  sha256: string;
}

export interface Report {
  mode: Mode;
  mission: string;
  title: string;
  question: string;
  /** When the last search ran. */
  data_cutoff: string;
  status: 'complete' | 'partial';
  sections: Section[];
  claims: Claim[];
  /** In order of first mention, which gives each its reference number. */
  sources: ReportSource[];
  search_log: SearchLogEntry[];
  gaps: Gap[];
  /** Null in a draft, and where the policy released the report without review. */
  sign_off: SignOff | null;
}
