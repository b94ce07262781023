import { z } from 'zod';
import type { SourceDraft, SourceIdentity } from './source.js';

export const ToolStatus = z.enum(['ok', 'empty', 'failed', 'not_configured', 'refused']);
export type ToolStatus = z.infer<typeof ToolStatus>;

export const Risk = z.enum(['low', 'high']);
export type Risk = z.infer<typeof Risk>;

export interface Estimate {
  cost_usd: number;
  seconds: number;
}

/** One result of a tool: a source that claims can cite, and its values as data. */
export interface Finding {
  source: SourceDraft;
  fields?: Record<string, unknown>;
}

/** No findings means "nothing matched". A tool that could not look throws a Problem instead. */
export interface ToolOutput<Found = Finding> {
  findings: Found[];
  /** How many matched in all, where the provider says. */
  total_count?: number;
  /** What a reader must know about this search, such as a term that the provider dropped. */
  detail?: string;
}

/** How a plan uses a tool that searches. */
export interface SearchPlanning<Input> {
  /** Tells the planner what the tool finds and how to word a query for it. */
  guidance: string;
  fromQuery(query: string): Input;
  /** The searches to run when there is no model to plan; none when the question gives the tool nothing. */
  fromQuestion(question: string): Input[];
  /** The words to show as the query in a plan and a search log. */
  describe(input: Input): string;
}

/** The one definition behind the planner, `POST /api/tools/:id` and the docs. */
export interface Tool<Input, Context, Found = Finding> {
  id: string;
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** The `fields` of each finding. */
  output: z.ZodType;
  risk: Risk;
  estimate: Estimate;
  /** The outside source that it contacts, by its name in WARRANT_SOURCES. Absent for a local tool. */
  provider?: string;
  planning?: SearchPlanning<Input>;
  /** The words for a call in a plan and a search log, where the tool has no `planning`. */
  describe?(input: Input): string;
  run(input: Input, context: Context): Promise<ToolOutput<Found>>;
}

/** One result as `POST /api/tools/:id` returns it: the source's identity and text, and the tool's fields. */
export type ToolResult = SourceIdentity & { text: string } & Record<string, unknown>;

export interface ToolReply {
  status: ToolStatus;
  results: ToolResult[];
  total_count?: number;
  detail?: string;
}

export interface ToolListing {
  id: string;
  name: string;
  description: string;
  risk: Risk;
  estimate: Estimate;
  outside: boolean;
  /** The outside MCP server that it belongs to. No plan holds such a tool, so a person approves each call. */
  mcp_server?: string;
  configured: boolean;
  /** Why it is not configured. */
  detail?: string;
  /** How to word a query, for a tool that a plan can search with. */
  guidance?: string;
  input_schema: Record<string, unknown>;
  output_schema: Record<string, unknown>;
}
