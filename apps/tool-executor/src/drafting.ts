import { Injectable } from '@nestjs/common';
import type { MessageTo, ReplyFrom } from '@warrant/bus';
import { allSaid, parseInput, Problem, type Brief, type CallWish, type DraftCall } from '@warrant/contracts';
import { Blobs, Database, readSettings, sha256 } from '@warrant/store';
import { Executor } from './executor.js';
import { sentBy, whyNotOutbound } from './outbound-screen.js';
import { Registry } from './registry.js';
import type { AnyTool } from './tool-context.js';

const LONGEST_INPUT = 20_000;

interface Facts {
  said: string[];
  hasDocuments: boolean;
  confidential_terms: string[];
}

/** Makes wishes into exact calls, and audits each with real checks. It runs nothing, and contacts nobody. */
@Injectable()
export class Drafting {
  constructor(
    private readonly registry: Registry,
    private readonly executor: Executor,
    private readonly database: Database,
    private readonly blobs: Blobs,
  ) {}

  async draft({
    tenant_id,
    brief: hash,
    remarks = [],
    wishes,
  }: MessageTo<'tools.draft_calls'>): Promise<ReplyFrom<'tools.draft_calls'>> {
    const brief = await this.blobs.get<Brief>(tenant_id, hash);
    const { goal, example_library = false } = brief;
    const [said, { confidential_terms }, documents] = await Promise.all([
      allSaid(brief, remarks, (hashes) => this.blobs.find(tenant_id, hashes)),
      readSettings(this.database, tenant_id),
      this.database.query(
        tenant_id,
        `select from documents where status = 'ready' and example = $1 limit 1`,
        [example_library],
      ),
    ]);
    const facts = { said, confidential_terms, hasDocuments: documents.length > 0 };

    const drafts = wishes.map(async (wish) => {
      try {
        const tool = await this.registry.find(wish.tool);
        const problem = this.executor.whyUnavailable(tool);
        return {
          calls: problem
            ? []
            : inputsFor(tool, wish, goal).map((input) => draftCall(tool, input, wish, facts)),
          problem,
        };
      } catch (error) {
        if (error instanceof Problem) return { calls: [], problem: error.message };
        throw error;
      }
    });
    return Promise.all(drafts);
  }
}

function inputsFor(
  { planning, input: schema }: AnyTool,
  { input, query, depth }: CallWish,
  goal: string,
): unknown[] {
  if (input !== undefined || !planning) return [input];
  const usual = query === undefined ? planning.fromQuestion(goal) : [planning.fromQuery(query)];
  // A tool that cannot go so deep keeps its usual number.
  return usual.map(
    (one) => (depth && schema.safeParse({ ...(one as object), max_results: depth }).data) ?? one,
  );
}

function draftCall(tool: AnyTool, raw: unknown, { purpose }: CallWish, facts: Facts): DraftCall {
  const { id, risk, estimate, provider, planning } = tool;
  const input = parseInput(tool.input, raw) as Record<string, unknown>;
  const spelt = JSON.stringify(input, canonical);
  if (spelt.length > LONGEST_INPUT)
    throw new Problem('too_large', `Its input may be at most ${LONGEST_INPUT} characters.`);
  return {
    job: {
      kind: 'tool',
      tool: id,
      risk,
      outside: provider !== undefined,
      signature: sha256(id + spelt).slice(0, 20),
    },
    purpose: purpose || (tool.mcp_server ? tool.name : tool.description),
    query:
      planning?.describe(input) ??
      tool.describe?.(input) ??
      JSON.stringify(input).slice(0, 300).toWellFormed(),
    ...{ estimate, input, ...readinessOf(tool, input, facts) },
  };
}

/** With defaults filled in, the order of keys, letter case and spacing are all that two spellings of one call can differ in. */
function canonical(_key: string, value: unknown): unknown {
  if (typeof value === 'string') return value.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

function readinessOf(
  tool: AnyTool,
  input: unknown,
  facts: Facts,
): Pick<DraftCall, 'readiness' | 'readiness_detail'> {
  if (tool.provider) {
    const refusal = whyNotOutbound(sentBy(tool, input), facts.confidential_terms, facts.said);
    return refusal
      ? { readiness: 'MISSING', readiness_detail: refusal }
      : {
          readiness: 'NEED_Verification',
          readiness_detail: 'The source is configured, but is not contacted before approval.',
        };
  }
  return tool.planning && !facts.hasDocuments
    ? { readiness: 'MISSING', readiness_detail: 'The library is empty.' }
    : { readiness: 'VERIFIED_HAVE' };
}
