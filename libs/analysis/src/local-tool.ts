import { oneLine, Problem, type DataTable, type Finding, type Tool } from '@warrant/contracts';
import { z } from 'zod';

export interface AnalysisContext {
  signal: AbortSignal;
  loadTables(document_id: string): Promise<DataTable[]>;
}

export type LocalTool<Input> = Tool<Input, AnalysisContext>;

/** A local tool contacts nobody and costs nothing. */
export const LOCAL = { risk: 'low', estimate: { cost_usd: 0, seconds: 1 } } as const;

export interface Computation<Fields = Record<string, unknown>> {
  title: string;
  /** Each may be cited alone, so each names what it speaks of. */
  sentences: string[];
  fields: Fields;
}

export function toFinding({ title, sentences, fields }: Computation): Finding {
  return {
    source: {
      kind: 'computation',
      title: oneLine(title),
      url: null,
      identifiers: {},
      retracted: false,
      facts: {},
      blocks: sentences.map((text) => ({ role: 'paragraph', text: oneLine(text) })),
    },
    fields,
  };
}

export function invalid(cause: string): Problem {
  return new Problem('invalid_input', cause);
}

export const line = (longest: number) => z.string().max(longest).overwrite(oneLine).min(1);
