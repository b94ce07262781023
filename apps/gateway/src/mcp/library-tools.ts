import { CheckClaim, oneLine, Prose, type CheckedClaim, type CheckedPassage } from '@warrant/contracts';
import { z } from 'zod';
import { material, Part, sourceHeading } from './material.js';
import { defineTool } from './tool.js';

const LONGEST_QUOTE = 600;

export const listDocuments = defineTool({
  name: 'list_documents',
  title: "List the library's documents",
  description: "The organisation's own documents, newest first, with the ids that other tools take.",
  input: z.strictObject({ cursor: z.string().optional() }),
  async run({ cursor }, { api }) {
    const { items, next_cursor } = await api.documents({ cursor });
    if (items.length === 0) return 'The library is empty.';
    const lines = items.map(
      ({ document_id, name, status, example }) =>
        `${document_id} (${example ? 'fictional example' : status}) ${name}`,
    );
    return (
      material(lines.join('\n')) + (next_cursor ? `\nFor more, call again with cursor ${next_cursor}.` : '')
    );
  },
});

export const searchLibrary = defineTool({
  name: 'search_library',
  title: 'Search the library',
  description:
    "The passages of the organisation's own documents that best match some keywords. Nothing outside is searched: that takes a mission.",
  input: CheckClaim.omit({ claim: true }).extend({
    query: Prose,
    max_results: z.int().min(1).max(20).default(6),
    part: Part,
  }),
  async run({ part, ...search }, { api }) {
    const { status, results, detail } = await api.callTool('rag_search', search);
    const passages = results.map(({ document_id, page, ...result }) => {
      const place = `document_id ${String(document_id)}${typeof page === 'number' ? `, page ${page}` : ''}`;
      return `${sourceHeading(result)} (${place})\n${result.text}`;
    });
    const text = [...(detail ? [detail] : []), ...passages].join('\n\n');
    return `Status: ${status}. Passages: ${results.length}.${text && `\n${material(text, part)}`}`;
  },
});

const VERDICTS: Record<CheckedClaim['verdict'], string> = {
  supported: 'It passed the coded checks, and the judge found it stated in a source.',
  contradicted: 'The judge found that a source says otherwise.',
  disputed: 'One source states it, and another says otherwise.',
  not_supported: "The library's closest passages do not bear it out. That does not make it false.",
  not_judged: 'It passed the coded checks of figures and names, which a false claim can pass too.',
};

export const checkClaim = defineTool({
  name: 'check_claim',
  title: 'Check a claim against the library',
  description:
    "Holds one statement against the closest passages of the organisation's own documents, with the checks that a report's claims get.",
  input: CheckClaim,
  async run(request, { api }) {
    const { verdict, judge, passages, caveats } = await api.checkClaim(request);
    const text = [...caveats, ...passages.map(passageText)].join('\n\n');
    return [
      `Verdict: ${verdict}. ${VERDICTS[verdict]}`,
      ...(judge ? [] : ['Support was not judged, as Warrant has no model configured.']),
      text ? material(text) : 'No passage in the library is close to it.',
    ].join('\n');
  },
});

function passageText({ document_id, objection, ruling, citations, ...source }: CheckedPassage): string {
  const quotes = citations.map(({ quote, page }) => {
    const shown = quote.length > LONGEST_QUOTE ? `${quote.slice(0, LONGEST_QUOTE)}…` : quote;
    return `> ${oneLine(shown)}${page ? ` (page ${page})` : ''}`;
  });
  const checks = `Coded checks: ${objection ?? 'passed'}. Judge: ${ruling ?? 'not asked'}.`;
  return [`${sourceHeading(source)} (document_id ${document_id})`, checks, ...quotes].join('\n');
}
