import { parseInput } from '@warrant/contracts';
import { localTools } from './index.js';

/** Calls a tool as the API does, and gives its first result's fields with the source's text. */
export async function call(id, input, tables = [], signal = new AbortController().signal) {
  const tool = localTools.find((candidate) => candidate.id === id);
  const { findings } = await tool.run(parseInput(tool.input, input), {
    signal,
    loadTables: async () => tables,
  });
  const [{ fields, source }] = findings;
  tool.output.parse(fields);
  return { ...fields, findings, text: source.blocks.map(({ text }) => text).join('\n') };
}

export const analyse = (input) => call('statistical_analysis', input);

export const analyseTable = (input, columns, ...rows) =>
  call('statistical_analysis', { document_id: 'upload', ...input }, [{ name: 'Sheet 1', columns, rows }]);

export const refusal = (cause) => ({ code: 'invalid_input', message: expect.stringContaining(cause) });

/** The expected value with each number matched to five decimals. */
export function near(expected) {
  if (typeof expected === 'number') return expect.closeTo(expected, 5);
  if (Array.isArray(expected)) return expected.map(near);
  if (expected === null || typeof expected !== 'object') return expected;
  return Object.fromEntries(Object.entries(expected).map(([key, value]) => [key, near(value)]));
}
