import { invalid } from '../local-tool.js';
import { quoted } from '../wording.js';
import { INK, PALETTE } from './chart.js';

/** Colours marks by their `series`, after checking that no two would be drawn in one place. */
export function colourBySeries<Mark extends { series?: string }>(
  marks: Mark[],
  placeOf: (mark: Mark) => string,
) {
  const names = new Set(marks.map(({ series }) => series));
  if (names.size > 1 && names.has(undefined)) throw invalid('Give every value a series, or none.');
  if (names.size > PALETTE.length) throw invalid(`A chart shows at most ${PALETTE.length} series.`);
  const seen = new Set<string>();
  for (const mark of marks) {
    const key = JSON.stringify([placeOf(mark), mark.series]);
    if (seen.has(key)) throw invalid(`${quoted(placeOf(mark))} has more than one value in the same series.`);
    seen.add(key);
  }
  const domain = [...names].filter((name) => name !== undefined);
  if (domain.length === 0) return { value: INK };
  return { field: 'series', type: 'nominal', title: null, scale: { domain, range: PALETTE } } as const;
}

export const inSeries = ({ series }: { series?: string }): string => (series ? ` in ${quoted(series)}` : '');
