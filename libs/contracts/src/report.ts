import { z } from 'zod';
import type { Role } from './identity.js';
import type { Place, SourceIdentity } from './source.js';
import type { ToolStatus } from './tool.js';
import type { Freshness } from './watch.js';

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
  /** With `quoted`: it is one value cut from its sentence, such as a trial's phase, for a table's cell. */
  bare?: boolean;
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

/** A `label` is written by code. Any name in it is the user's own, or repeats the words of a claim that stands. */
export type Cell =
  | { type: 'claims'; claim_ids: string[] }
  | { type: 'source'; source_id: string }
  | { type: 'label'; text: string }
  /** A model's rating, or a figure computed from its ratings. It falls with the claim that it rests on. */
  | { type: 'rating'; value: string; rests_on: string }
  /** A line of the user's own document, such as the statement under review. It is no claim of ours. */
  | { type: 'excerpt'; text: string; place?: Place }
  /** If `withheld`, something was said here, and it failed its checks or was struck. */
  | { type: 'not_found'; withheld?: true };

export const WITHHELD_CELL: Cell = { type: 'not_found', withheld: true };

export const blankText = ({ withheld }: { withheld?: true }): string => (withheld ? 'withheld' : 'not found');

/** Its cells are read as one line. */
export interface Branch {
  cells: Cell[];
  branches: Branch[];
}

export interface Chart {
  type: 'chart';
  /** The visualizer's input: the kind of chart, its title and its values. */
  input: { chart: string; title: string } & Record<string, unknown>;
  /** What its values rest on. It falls with any of them. */
  claim_ids: string[];
  /** Drawn when the report is assembled. `description` says in words what is plotted. */
  drawing?: { svg: string; description: string };
}

export type Block =
  | { type: 'paragraph'; claim_ids: string[] }
  /** With a `source_id`, the list is that source's card, or the part of it that `label` names. */
  | { type: 'list'; claim_ids: string[]; source_id?: string; label?: string }
  | { type: 'table'; columns: string[]; rows: Cell[][] }
  | { type: 'timeline'; entries: { date: string; claim_id: string }[] }
  | { type: 'tree'; branches: Branch[] }
  | Chart
  /** Written by code: a count, a rank or a total of what the report itself holds. */
  | { type: 'remark'; text: string };

export interface Section {
  /** Its place in the mission's outline. */
  section_id?: string;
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
  /** For a library search: which documents it could see. */
  within?: string;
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
  | 'incomplete'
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

/** A file that a mission made, such as an edited chapter. */
export interface ReportFile {
  /** Relative, with forward slashes. */
  path: string;
  text: string;
  /** For a copy of a file that was not in UTF-8. */
  encoding?: 'latin1';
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
  files?: ReportFile[];
  /** The ids of the sources that screening left out. A reviewer may overrule it. */
  screened_out?: string[];
  /** Null in a draft, and where the policy released the report without review. */
  sign_off: SignOff | null;
  /** Laid on a released report when it is read, once a watch has re-checked its sources. */
  freshness?: Freshness;
}
