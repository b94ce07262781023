import fc from 'fast-check';
import { escapeXml } from '../loopback.fixture.js';
import { first, parseHtml, parseXml, textOf } from './markup.js';
import { tableBlocks } from './table.js';

const SEEDED = { seed: 1, numRuns: 200 };

const rowsOf = (html) =>
  tableBlocks(first(parseHtml(`<table>${html}</table>`), 'table')).map(({ text }) => text);

it('reads any text back in order, whatever inline markup cuts it', () => {
  const piece = fc.tuple(fc.stringMatching(/^[a-z0-9<>&"αβ≥]{1,8}$/), fc.constantFrom('i', 'b', 'sub'));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const xml = `<a>${pieces.map(([text, tag]) => `<${tag}>${escapeXml(text)}</${tag}>`).join('')}</a>`;
      expect(textOf(parseXml(xml), 'a')).toBe(pieces.map(([text]) => text).join(''));
    }),
    SEEDED,
  );
});

it.each([
  ['10<sup>-3</sup> mg/m<sup>2</sup> on the 2<sup>nd</sup> day', '10^-3 mg/m2 on the 2nd day'],
  ['<mml:math> <mml:mfrac> <mml:mn>1</mml:mn> <mml:mn>2</mml:mn> </mml:mfrac> </mml:math>', '1/2'],
  ['<mml:msup><mml:mn>10</mml:mn><mml:mn>6</mml:mn></mml:msup>', '10^6'],
])('does not run figures together in %s', (xml, text) => {
  expect(textOf(parseXml(`<a>${xml}</a>`), 'a')).toBe(text);
});

it('expands no declared entity, and refuses endless nesting', () => {
  expect(textOf(parseXml('<!DOCTYPE a [<!ENTITY e "expanded">]><a>&e;</a>'), 'a')).toBe('&e;');
  expect(() => parseXml('<a>'.repeat(100_000))).toThrow(/nested/);
});

it('keeps each value of a table under its headers and beside its row’s name', () => {
  expect(
    rowsOf(`<thead><tr><th rowspan="2">Study</th><th colspan="2">Drug</th></tr><tr><th>n</th><th>%</th></tr></thead>
      <tbody><tr><td rowspan="2">One<footnote>Adults.</footnote></td><td>1</td><td>2</td></tr><tr><td>3</td><td>4</td></tr></tbody>`),
  ).toEqual(['Study | Drug, n | Drug, %', 'One | 1 | 2', 'One | 3 | 4', 'Adults.']);
});

it('loses no row of a table and adds few cells, whatever the spans', () => {
  const span = fc.oneof(fc.integer({ min: -1, max: 3 }), fc.constantFrom('x', 1e9));
  fc.assert(
    fc.property(
      fc.array(fc.array(fc.tuple(span, span), { minLength: 1, maxLength: 4 }), { maxLength: 5 }),
      (rows) => {
        const cells = (row, top) =>
          row.map(([down, across]) => `<td rowspan="${down}" colspan="${across}">r${top}</td>`).join('');
        const read = rowsOf(rows.map((row, top) => `<tr>${cells(row, top)}</tr>`).join(''));
        expect(read.map((text, top) => text.includes(`r${top}`) && text.length < 4000)).toEqual(
          rows.map(() => true),
        );
      },
    ),
    SEEDED,
  );
});
