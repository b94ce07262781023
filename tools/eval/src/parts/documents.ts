import type { Place, ToolResult } from '@warrant/contracts';
import { allOf, unlimitedTenant, type Part } from '../part.js';

interface MustFind extends Place {
  text: string;
  needs_ocr?: boolean;
  /** A spreadsheet's "G45", or a column's number. */
  cell?: string | number;
  data_row?: number;
  pmid?: string;
  doi?: string;
  key?: string;
}

const collapsed = (text: string) => text.replace(/\s+/g, ' ');

export const documents: Part = async function* ({ data, start }) {
  const client = await unlimitedTenant(await start());
  const manifest = JSON.parse(data.text('documents/manifest.json')) as {
    file: string;
    must_find: MustFind[];
  }[];
  const isScan = ({ must_find }: (typeof manifest)[number]) => must_find.every(({ needs_ocr }) => needs_ocr);

  const misses: string[] = [];
  let total = 0;
  for (const { file, must_find } of manifest.filter((entry) => !isScan(entry))) {
    const { document_id } = await data.upload(client, `documents/${file}`);
    for (const wanted of must_find) {
      const input = { query: wanted.text, document_ids: [document_id], max_results: 10 };
      const { results } = await client.callTool('rag_search', input);
      if (!results.some((result) => holds(result, wanted))) misses.push(`${file}: ${wanted.text}`);
      total++;
    }
  }
  yield allOf('Documents: texts found at their place', total, misses);

  const scans = manifest.filter(isScan).map(({ file }) => file);
  const unexplained: string[] = [];
  for (const file of scans) {
    const outcome = await data
      .upload(client, `documents/${file}`)
      .then(() => `${file} passed as read`, String);
    if (!outcome.includes('no text layer')) unexplained.push(outcome);
  }
  yield allOf('Documents: scans named as unread', scans.length, unexplained);
};

function holds(result: ToolResult, wanted: MustFind): boolean {
  const { text, page, slide, sheet, table, cell, data_row, pmid, doi, key } = wanted;
  const row = typeof cell === 'string' ? Number(/\d+/.exec(cell)?.[0]) : data_row ? data_row + 1 : wanted.row;
  const pieces = row ? ((result.rows ?? []) as (Place & { text: string })[]) : [result];
  const agrees = (expected: object, found: object) =>
    Object.entries(expected).every(
      ([name, value]) => value === undefined || Reflect.get(found, name) === value,
    );
  return (
    agrees({ pmid, doi, external_id: key }, result.identifiers) &&
    pieces.some(
      (piece) => collapsed(piece.text).includes(text) && agrees({ page, slide, sheet, table, row }, piece),
    )
  );
}
