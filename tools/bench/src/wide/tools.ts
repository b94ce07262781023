import { insist, papers, type Area } from './feature.js';
import { addReady } from './library.js';

export const tools: Area = async function* ({ client }, scale, seed) {
  const some = <Item>(count: number, make: (index: number) => Item) =>
    Array.from({ length: count * scale }, (_, index) => make(index));
  const wave = (index: number) => Math.round(500 + index + 80 * Math.sin(index / 2) + ((index * 37) % 23));
  const month = (index: number) => new Date(Date.UTC(1970, index)).toISOString().slice(0, 7);
  const table = [`month,reports,note`, ...some(48, (index) => `${month(index)},${wave(index)},${seed}`)];
  const document_id = await addReady(client, 'series.csv', table.join('\n'));
  const abstracts = papers(6 * scale, seed).map(({ abstract }) => abstract);

  const calls: [tool: string, size: string, input: object][] = [
    ['calculator', '8 terms', { expression: some(8, wave).join('+') }],
    ['nlp_processor', '6 abstracts', { text: abstracts.join(' ') }],
    ['statistical_analysis', 'describe 10,000', { method: 'describe', values: some(10_000, wave) }],
    ['statistical_analysis', 'trend of 500', { method: 'trend', values: some(500, wave) }],
    ['statistical_analysis', 'change point of 500', { method: 'change_point', values: some(500, wave) }],
    ['series_analysis', 'anomalies in 48', { analysis: 'anomalies', document_id }],
    ['series_analysis', 'forecast from 48', { analysis: 'forecast', document_id }],
    [
      'formatter',
      '500 cells',
      {
        kind: 'table',
        columns: ['month', 'reports'],
        rows: some(250, (index) => [month(index), wave(index)]),
      },
    ],
    [
      'formatter',
      '10 references',
      {
        kind: 'references',
        style: 'vancouver',
        references: papers(10 * scale, seed).map(({ title }) => ({
          title,
          authors: ['Author A'],
          published: '2021',
        })),
      },
    ],
    [
      'visualizer',
      '20 bars',
      { chart: 'bar', title: seed, bars: some(20, (index) => ({ label: month(index), value: wave(index) })) },
    ],
  ];
  for (const [tool, size, input] of calls) {
    const call = async () =>
      insist((await client.callTool(tool, input)).status === 'ok', `${tool} gave no result.`);
    yield [`${tool}: ${size}`, call];
  }
};
