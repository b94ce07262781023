import { seriesOutput, type SeriesPart } from '@warrant/analysis';
import type { Block, Cell, SessionSource } from '@warrant/contracts';
import { sentencesOf, type Sentence } from '@warrant/evidence';
import type { z } from 'zod';
import { cell, idsOf, label, quote } from '../../cells.js';
import type { Compile, Findings, Finished, Material } from '../../material.js';
import { SERIES_TOOLS } from './calls.js';

/** What a tool computed of one series. */
export interface SeriesResult extends z.infer<typeof seriesOutput> {
  source: SessionSource;
}

export const resultsOf = ({ calls }: Findings): SeriesResult[] =>
  calls
    .filter(({ tool }) => SERIES_TOOLS.includes(tool))
    .flatMap(({ fields, sources }) =>
      fields.flatMap((values) => {
        const result = seriesOutput.parse(values);
        const source = sources.find(({ snapshot }) => snapshot.title === result.title);
        return source ? [{ ...result, source }] : [];
      }),
    );

const under = ({ source }: SeriesResult, part: SeriesPart, role: Sentence['role']) =>
  sentencesOf(source.snapshot).filter(
    (sentence) => sentence.role === role && sentence.section.at(-1) === part,
  );

/** The claim ids of a part's statements, each in the tool's own words. */
function statementsOf(result: SeriesResult, part: SeriesPart, material: Material): string[] {
  const sentences = under(result, part, 'paragraph');
  const statements = [...new Set(sentences.map(({ block }) => block))].map((block) =>
    quote(
      result.source,
      sentences.filter((sentence) => sentence.block === block),
    ),
  );
  return idsOf(statements, material);
}

/** One table of the results' rows. Each figure is a claim that opens onto its row. */
export function tableOf(results: SeriesResult[], part: SeriesPart, material: Material): Block[] {
  const [header] = results.flatMap((result) => under(result, part, 'table_header'));
  const rows = results.flatMap((result) =>
    under(result, part, 'table_row').map(({ number, text: row }) =>
      row
        .split(' | ')
        .map((text, column): Cell =>
          column > 0 && /\d/.test(text)
            ? cell([quote(result.source, [{ number, text }])], material)
            : label(text),
        ),
    ),
  );
  return header ? [{ type: 'table', columns: header.text.split(' | '), rows }] : [];
}

/** A part of each series' result: its statements, then its chart and its table. */
export function blocksOf(
  results: SeriesResult[],
  parts: SeriesPart[],
  form: 'paragraph' | 'list',
  material: Material,
): Block[] {
  return results.flatMap((result) =>
    parts.flatMap((part): Block[] => {
      const claim_ids = statementsOf(result, part, material);
      const input = result.charts[part];
      if (claim_ids.length === 0) return [];
      const chart: Block[] = input ? [{ type: 'chart', input, claim_ids: claim_ids.slice(0, 1) }] : [];
      return [{ type: form, claim_ids }, ...chart, ...tableOf([result], part, material)];
    }),
  );
}

export const computed =
  (form: 'paragraph' | 'list', ...parts: SeriesPart[]): Compile =>
  (material) => ({ blocks: blocksOf(resultsOf(material), parts, form, material) });

export const cautions: Compile = (material) => {
  const claim_ids = resultsOf(material).flatMap((result) => statementsOf(result, 'Cautions', material));
  return { blocks: claim_ids.length > 0 ? [{ type: 'list', claim_ids }] : [] };
};

/** The part of a completion check that all series share: each that was asked for was analysed. */
export function unanalysed(finished: Finished, planned: number): string[] {
  const calls = finished.calls.filter(({ tool }) => SERIES_TOOLS.includes(tool));
  const failures = calls.flatMap(({ tool, status, detail }) =>
    status === 'ok' ? [] : `A series could not be analysed with ${tool}. ${detail ?? ''}`.trim(),
  );
  const unrun =
    calls.length < planned
      ? ['A series was not counted: its source is not configured, or the plan left it out.']
      : [];
  return [...new Set([...failures, ...unrun])];
}

/** Says `lack` unless the section holds a block of this type for every series. */
export const unlessEach = (
  finished: Finished,
  section_id: string,
  type: Block['type'],
  lack: string,
): string[] =>
  finished.blocksOf(section_id).filter((block) => block.type === type).length < resultsOf(finished).length
    ? [lack]
    : [];
