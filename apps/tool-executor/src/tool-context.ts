import type { AnalysisContext } from '@warrant/analysis';
import type { Bus } from '@warrant/bus';
import type { Finding, Hash, LibraryHit, LibraryScope, SourceSnapshot, Tool } from '@warrant/contracts';
import type { SourceContext } from '@warrant/sources';
import type { Blobs } from '@warrant/store';

export interface ToolContext extends SourceContext, AnalysisContext {
  bus: Bus;
  blobs: Blobs;
  /** A session's own scope, which no input can widen. */
  scope?: LibraryScope;
}

/** A finding whose source has been split into sentences. A library's sources are stored already. */
export interface Retrieved {
  snapshot: SourceSnapshot;
  fields?: Record<string, unknown>;
  stored?: Hash;
  passages?: LibraryHit['passages'];
}

export type AnyTool = Tool<unknown, ToolContext, Finding | Retrieved> & {
  /** For a tool of an outside MCP server: that server's name, and why the tool cannot be used now. */
  mcp_server?: string;
  unavailable?: string;
};
