import { z } from 'zod';
import { line, LOCAL, toFinding, type LocalTool } from '../local-tool.js';
import { figure } from '../wording.js';

const input = z.strictObject({
  expression: line(500).describe('Such as "5 mg/kg * 70 kg" or "90 mg/dL / 180.16 g/mol to mmol/L"'),
});

export const calculator: LocalTool<z.infer<typeof input>> = {
  ...LOCAL,
  id: 'calculator',
  name: 'Calculator',
  description:
    'Does arithmetic with units: + - * / ^, percentages, sqrt, abs, exp, ln, log10, log2, round, floor, ceil, min, max, and "to" for the unit of the result.',
  input,
  output: z.object({ value: z.number(), unit: z.string().nullable() }),

  async run({ expression }) {
    const { calculate } = await import('./calculate.js');
    const { value, unit } = calculate(expression);
    const withUnit = (number: string) => (unit ? `${number} ${unit}` : number);
    const rounded = Number(figure(value)) === value ? '' : `, or about ${withUnit(figure(value))}`;
    const sentence = `The calculation ${expression} gives ${withUnit(String(value))}${rounded}.`;
    const fields = { value, unit: unit || null };
    return { findings: [toFinding({ title: `Calculation: ${expression}`, sentences: [sentence], fields })] };
  },
};
