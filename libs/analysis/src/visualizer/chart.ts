import type { TopLevelSpec } from 'vega-lite';
import { z } from 'zod';
import { line } from '../local-tool.js';

export const WIDTH = 480;
export const ROW_HEIGHT = 24;

/** One row for each label, in the order given. */
export const LABELLED_ROWS = {
  field: 'label',
  type: 'nominal',
  sort: null,
  title: null,
  axis: { ticks: false, labelPadding: 8 },
} as const;
export const INK = '#1f4e79';

/** Okabe and Ito's colours, which stay apart for colour-blind readers. */
export const PALETTE = [INK, '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#000000', '#999999'];

export const label = line(120);
export const value = z.number().min(-1e15).max(1e15);
export const isoDate = z.union(
  [z.iso.date(), z.string().regex(/^\d{4}(?:-(?:0[1-9]|1[0-2]))?$/)],
  'expected YYYY, YYYY-MM or YYYY-MM-DD',
);

export interface Drawing {
  /** Text goes in its data and titles only, never into an expression, a field name or an address. */
  spec: TopLevelSpec;
  /** What is plotted, in words: one entry a mark. */
  marks: string[];
  /** Where the marks are too many to read: what they come to. */
  outline?: string;
}

export interface Chart {
  name: string;
  /** As a sentence calls it. */
  noun: string;
  input: z.ZodObject;
  /** Takes what `input` has parsed. */
  draw(input: unknown): Drawing;
}

export function defineChart<Input extends z.ZodRawShape>(definition: {
  name: string;
  noun: string;
  input: Input;
  draw(input: z.infer<z.ZodObject<Input>>): Drawing;
}): Chart {
  return {
    ...definition,
    input: z.strictObject({ chart: z.literal(definition.name), title: label, ...definition.input }),
  };
}
