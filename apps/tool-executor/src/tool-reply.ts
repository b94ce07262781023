import type { SourceSnapshot, Span, ToolReply, ToolResult } from '@warrant/contracts';
import { maskContacts, placesWithin, sentencesOf, withContext } from '@warrant/evidence';
import type { Execution } from './executor.js';
import type { Retrieved } from './tool-context.js';

/** An execution as a direct caller sees it: a result for each source, or for each of a library's best passages. */
export function toolReply({ status, found, total_count, detail }: Execution, most = Infinity): ToolReply {
  const passages = found
    .flatMap((source) => source.passages?.map((passage) => ({ source, ...passage })) ?? [])
    .sort((one, other) => other.score - one.score)
    .slice(0, most);
  const results =
    passages.length === 0
      ? found.map((source) => resultOf(source, source.snapshot.text))
      : passages.map(({ source, span, score }) => ({ ...passageResult(source, span), score }));
  return { status, results, total_count, detail };
}

/** A passage stands where it begins. Each table row in it also comes with its own place and its header. */
function passageResult(source: Retrieved, span: Span): ToolResult {
  const { snapshot } = source;
  const blocks = snapshot.blocks.filter(({ sentences }) =>
    sentences.some((sentence) => overlap(sentence, span)),
  );
  return {
    ...resultOf(source, snapshot.text.slice(...span)),
    page: null,
    ...placesWithin(blocks[0] ?? {}, ...span).place,
    // Outlining a long document holds other requests up, so it is done only for a table.
    ...(blocks.some(({ role }) => role === 'table_row') && { rows: rowsWithin(snapshot, span) }),
  };
}

function rowsWithin(snapshot: SourceSnapshot, span: Span) {
  return sentencesOf(snapshot)
    .filter(({ role, start, end }) => role === 'table_row' && overlap([start, end], span))
    .map((row) => {
      const header = withContext(snapshot, row).filter(({ role }) => role === 'table_header');
      return { ...row.place, header: header.map(({ text }) => text).join('\n'), text: row.text };
    });
}

const overlap = (one: Span, other: Span) => one[0] < other[1] && other[0] < one[1];

function resultOf({ snapshot, fields }: Retrieved, text: string): ToolResult {
  const { kind, title, url, identifiers, retracted, facts } = snapshot;
  return { kind, title, url, identifiers, retracted, facts, text: maskContacts(text), ...fields };
}
