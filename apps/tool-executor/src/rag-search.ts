import { LIMITS, type SourceSnapshot, type Tool } from '@warrant/contracts';
import { keywords } from '@warrant/evidence';
import { z } from 'zod';
import type { Retrieved, ToolContext } from './tool-context.js';

const Input = z.strictObject({
  query: z.string().max(LIMITS.goalCharacters).regex(/\S/, 'must not be empty'),
  max_results: z.int().min(1).max(200).default(20),
  document_ids: z.array(z.string()).min(1).max(1_000).optional(),
  example_library: z.boolean().optional(),
});
type Input = z.infer<typeof Input>;

export const ragSearch: Tool<Input, ToolContext, Retrieved> = {
  id: 'rag_search',
  name: 'Library search',
  description: "Searches the tenant's own documents, and returns the best passages with their places.",
  input: Input,
  output: z.object({
    document_id: z.string(),
    external_id: z.string().nullable(),
    score: z.number(),
    page: z.int().nullable(),
    rows: z
      .array(z.looseObject({ row: z.int().optional(), header: z.string(), text: z.string() }))
      .optional(),
  }),
  risk: 'low',
  estimate: { cost_usd: 0, seconds: 1 },
  planning: {
    guidance:
      "The organisation's own documents. Plain keywords with no operators. Any shared word matches, so give the subject and a few specific words, and no general ones.",
    fromQuery: (query) => ({ query, max_results: 12 }),
    fromQuestion: (question) => [{ query: keywords(question).join(' ') || question, max_results: 20 }],
    describe: ({ query }) => query,
  },

  async run({ query, max_results, ...asked }, { bus, blobs, tenant_id, scope }) {
    const { document_ids, example_library } = scope ?? asked;
    const aside = scope?.set_aside ?? [];
    const { total, caveats, ...found } = await bus.request('memory.search', {
      ...{ tenant_id, query, document_ids, example_library },
      limit: aside.reduce((sum, { records }) => sum + records, max_results),
    });
    const others = found.hits.filter((hit) =>
      aside.every(({ document_id }) => document_id !== hit.document_id),
    );
    const hits = others.slice(0, max_results);
    const snapshots = await blobs.find<SourceSnapshot>(
      tenant_id,
      hits.map(({ snapshot }) => snapshot),
    );
    const findings = hits.flatMap(({ document_id, snapshot: stored, retracted, passages }) => {
      const snapshot = snapshots.get(stored);
      if (!snapshot) return [];
      const fields = { document_id, external_id: snapshot.identifiers.external_id ?? null };
      const checked =
        retracted === null || retracted === snapshot.retracted ? snapshot : { ...snapshot, retracted };
      return { snapshot: checked, stored, passages, fields };
    });
    const total_count = total - (found.hits.length - others.length);
    return { findings, total_count, detail: caveats.join(' ') || undefined };
  },
};
