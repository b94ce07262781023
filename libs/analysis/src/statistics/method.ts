import { z } from 'zod';
import type { Computation } from '../local-tool.js';
import { MOST_CELLS, type Dataset } from './data/dataset.js';

export const tableInput = z.object({
  document_id: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .describe('With this, a column name can stand for any list'),
  table: z
    .union([z.string().max(500), z.int().min(1)])
    .optional()
    .describe('Its name or number, if there are several'),
  summary_rows: z
    .array(z.int().min(1))
    .max(MOST_CELLS)
    .optional()
    .describe('All the data rows to leave out, from 1. Without it, totals and the like are found'),
  decimal: z
    .enum(['.', ','])
    .optional()
    .describe('The decimal mark, where cells such as 1,234 leave it in doubt'),
});

export const interval = z.tuple([z.number(), z.number()]);

type Results<Fields> = Computation<Fields> | Computation<Fields>[];

interface Definition<Input extends z.ZodRawShape, Output extends z.ZodRawShape> {
  name: string;
  description: string;
  input: Input;
  output: Output;
  run(
    input: z.infer<z.ZodObject<Input>>,
    data: Dataset,
    signal: AbortSignal,
  ): Results<z.infer<z.ZodObject<Output>>> | Promise<Results<z.infer<z.ZodObject<Output>>>>;
}

export interface Method {
  name: string;
  input: z.ZodObject;
  output: z.ZodObject;
  /** Takes what `input` has parsed. */
  run(input: unknown, data: Dataset, signal: AbortSignal): Promise<Computation[]>;
}

export function defineMethod<Input extends z.ZodRawShape, Output extends z.ZodRawShape>(
  definition: Definition<Input, Output>,
): Method {
  const { name, description } = definition;
  return {
    name,
    input: z
      .strictObject({ method: z.literal(name), ...definition.input, ...tableInput.shape })
      .describe(description),
    output: z.object(definition.output),
    async run(input, data, signal) {
      const results = await definition.run(input as z.infer<z.ZodObject<Input>>, data, signal);
      return Array.isArray(results) ? results : [results];
    },
  };
}
