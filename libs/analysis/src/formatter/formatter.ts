import { z } from 'zod';
import { LOCAL, toFinding, type LocalTool } from '../local-tool.js';
import { formatReferences, referencesInput } from './references.js';
import { formatTable, tableInput } from './table.js';

const input = z.discriminatedUnion('kind', [tableInput, referencesInput]);

export const formatter: LocalTool<z.infer<typeof input>> = {
  ...LOCAL,
  id: 'formatter',
  name: 'Formatter',
  description: 'Writes a table as Markdown or CSV, or a reference list in Vancouver, AMA or APA style.',
  input,
  output: z.object({ formatted: z.string(), entries: z.array(z.string()).optional() }),

  async run(input) {
    return {
      findings: [toFinding(input.kind === 'table' ? await formatTable(input) : formatReferences(input))],
    };
  },
};
