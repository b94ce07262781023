import fc from 'fast-check';
import { blocksWithin, firstToShow, passagesOf, piecesOf } from './passages.js';

const cite = (source_id, start, end) => ({ source_id, start, end, quote: '' });

it('joins citations that stand together, and keeps sources in the order cited', () => {
  const [near, far, first, other] = [
    cite('S2', 60, 90),
    cite('S2', 9_000, 9_050),
    cite('S2', 0, 50),
    cite('S1', 95, 99),
  ];
  expect(passagesOf([far, other, near, first])).toEqual([[first, near], [far], [other]]);
});

it("opens on a list's item, and not on its distant stem", () => {
  const [stem, item] = [[{ quote: 'Take these steps:' }], [{ quote: 'Stop before imaging.' }]];
  expect([[stem, item], [item, stem], [stem]].map(firstToShow)).toEqual([1, 0, 0]);
});

it('marks exactly the cited characters, and loses none, however citations overlap', () => {
  const range = fc
    .tuple(fc.nat(60), fc.nat(60))
    .map((ends) => ({ start: Math.min(...ends), end: Math.max(...ends) }));
  const property = fc.property(
    fc.string({ minLength: 60 }),
    range,
    fc.array(range),
    (text, shown, ranges) => {
      const pieces = piecesOf(
        text,
        shown,
        ranges.toSorted((one, other) => one.start - other.start),
      );
      const marks = pieces.flatMap(({ text, cited }) => Array(text.length).fill(cited));
      expect(pieces.map(({ text }) => text).join('')).toBe(text.slice(shown.start, shown.end));
      expect(marks).toEqual(
        marks.map((_, index) =>
          ranges.some(({ start, end }) => start <= shown.start + index && shown.start + index < end),
        ),
      );
    },
  );
  fc.assert(property, { seed: 1 });
});

function cellsShown(header, ...rows) {
  const lines = [header, ...rows];
  const text = lines.join('\n');
  const blocks = lines.map((line, index) => {
    const start = lines.slice(0, index).reduce((sum, { length }) => sum + length + 1, 0);
    return { role: index === 0 ? 'table_header' : 'table_row', start, end: start + line.length };
  });
  return blocksWithin({ text, blocks }, { start: 1, end: text.length - 1 }).map(({ cells }) =>
    cells?.map(({ start, end }) => text.slice(start, end)),
  );
}

it('keeps each figure under its own heading, whichever cells are empty', () => {
  expect(cellsShown('| Drug | Placebo', 'Nausea |  | 4%', 'Rash | a|b |')).toEqual([
    ['', 'Drug', 'Placebo'],
    ['Nausea', '', '4%'],
    ['Rash', 'a|b', ''],
  ]);
});

it('leaves a table with rows of unequal length as text', () => {
  expect(cellsShown('Drug | Placebo', 'Nausea | 9% | 4%')).toEqual([undefined, undefined]);
});

it('shows only part of a paragraph that is longer than the view', () => {
  const blocks = [
    { start: 0, end: 10 },
    { start: 12, end: 1_000_000 },
  ];
  expect(blocksWithin({ text: '', blocks }, { start: 500, end: 900 })).toEqual([{ start: 500, end: 900 }]);
});
