import { snapshot } from '@warrant/evidence';
import fc from 'fast-check';
import { uploadedAlerts } from './uploaded.js';

const file = (blocks) =>
  snapshot({
    kind: 'table',
    title: 'Alerts',
    url: null,
    identifiers: {},
    retracted: null,
    facts: {},
    blocks,
  });

const sheet = (header, ...rows) =>
  file([
    { role: 'table_header', text: header },
    ...rows.map((text, index) => ({ role: 'table_row', text, place: { row: index + 2 } })),
  ]);

describe('uploaded alerts', () => {
  it.each(['ZORVATIDE', 'Zorvatide.', 'Ｚｏｒｖａｔｉｄｅ'])('groups %s with Zorvatide', (name) => {
    const { alerts } = uploadedAlerts([sheet('Product | Event', 'Zorvatide | Rash', `${name} | Fever`)]);
    expect(alerts.map(({ group }) => group)).toEqual(['Zorvatide', 'Zorvatide']);
  });

  it.each([
    ['Priority', 'P1', 'critical'],
    ['Recall class', 'Class II', 'high'],
    ['Serious?', 'Yes', 'high'],
    ['seriousness', 'Non-serious', 'low'],
    ['Severity', '1 - Critical', 'critical'],
    ['Risk', 'Very high', 'critical'],
    ['Priority', 'Medium (P2)', 'high'],
    ['Seriousness', 'Not life-threatening', undefined],
    ['Severity', '5', undefined],
    ['Dose', 'High', undefined],
    ['Confidence level', 'Low', undefined],
  ])('reads %s "%s" as %s', (column, value, severity) => {
    expect(uploadedAlerts([sheet(`Event | ${column}`, `Rash | ${value}`)]).alerts[0].stated?.severity).toBe(
      severity,
    );
  });

  it('merges rows that differ only in their own id or date, and not two patients or lots', () => {
    const rows = [
      '1 | 2027-01-04 | P7 | A | Rash',
      '2 | 2027-01-05 | P7 | A | Rash',
      '3 | 2027-01-05 | P8 | A | Rash',
      '4 | 2027-01-05 | P7 | B | Rash',
    ];
    const { alerts } = uploadedAlerts([sheet('ID | Date | Patient ID | Lot ID | Event', ...rows)]);
    expect(alerts.map(({ places }) => places.map(({ row }) => row))).toEqual([[2, 3], [4], [5]]);
  });

  it('keeps a first alert that was read as a header or a title', () => {
    const texts = (upload) =>
      uploadedAlerts([upload]).alerts.map(({ text, stated }) => [text, stated?.severity]);
    expect(texts(sheet('Bleed | High', 'Dent | Low'))).toEqual([
      ['Bleed; High', 'high'],
      ['Dent; Low', 'low'],
    ]);
    const numbered = file([
      { role: 'heading', text: '1. High: bleed' },
      { role: 'list_item', text: '2. Dent' },
    ]);
    expect(texts({ ...numbered, facts: { file_name: 'alerts.txt' } })).toEqual([
      ['1. High: bleed', 'high'],
      ['2. Dent', undefined],
    ]);
  });

  it.each(['Drug | Event | Severity | Fatal', 'Product | Info'])('takes "%s" for a header', (header) => {
    expect(uploadedAlerts([sheet(header, 'Aspirin | Rash')]).alerts).toHaveLength(1);
  });

  it('gives an item the level of the heading that it stands under', () => {
    const heading = (text, level) => ({ role: 'heading', text, level });
    const item = (text) => ({ role: 'list_item', text });
    const { alerts } = uploadedAlerts([
      file([
        heading('Critical alerts', 2),
        heading('Europe', 3),
        item('Bleed'),
        heading('Others', 2),
        item('Dent'),
      ]),
    ]);
    expect(alerts.map(({ stated }) => stated?.severity)).toEqual(['critical', undefined]);
  });

  it('loses no row, whatever it holds', () => {
    const row = fc
      .array(fc.oneof(fc.string(), fc.constantFrom('High', '|', 'warfarin')), { maxLength: 4 })
      .map((cells) => ['x', ...cells].join(' | '));
    fc.assert(
      fc.property(fc.array(row, { maxLength: 20 }), (rows) => {
        const { alerts } = uploadedAlerts([sheet('Event | Severity', ...rows)]);
        const placed = alerts.flatMap(({ places }) => places.map((place) => place.row));
        expect(placed.sort((one, other) => one - other)).toEqual(rows.map((_, index) => index + 2));
      }),
      { seed: 6, numRuns: 200 },
    );
  });
});
