import type { ToolReply, ToolResult } from '@warrant/contracts';
import { maskContacts, sentencesOf } from '@warrant/evidence';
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
      : passages.map(({ source, span: [start, end], score }) => {
          const place = sentencesOf(source.snapshot).find((sentence) => sentence.end > start)?.place;
          return { ...resultOf(source, source.snapshot.text.slice(start, end)), score, page: null, ...place };
        });
  return { status, results, total_count, detail };
}

function resultOf({ snapshot, fields }: Retrieved, text: string): ToolResult {
  const { kind, title, url, identifiers, retracted, facts } = snapshot;
  return { kind, title, url, identifiers, retracted, facts, text: maskContacts(text), ...fields };
}
