import type { Client } from '@warrant/client';
import type { z } from 'zod';

interface Call {
  /** Under the caller's own key, so a tool can do nothing that the key could not. */
  api: Client;
  /** Where a person opens the console. */
  origin: string;
  /** The same if this call has to be made again. */
  id: string;
  signal: AbortSignal;
}

export interface McpTool<Input = unknown> {
  name: string;
  title: string;
  description: string;
  input: z.ZodType<Input>;
  /** Declared by a tool that answers with data. Text from sources is never data, since it could not be marked there. */
  output?: z.ZodType;
  /** It starts work that may, once a person approves, go outside. */
  startsWork?: true;
  run(input: Input, call: Call): Promise<string | Record<string, unknown>>;
}

export const defineTool = <Input>(tool: McpTool<Input>): McpTool => tool;
