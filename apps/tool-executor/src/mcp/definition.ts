import type { Tool } from '@modelcontextprotocol/client';
import { singleSpaced } from '@warrant/contracts';
import { looksLikeInjection, visible } from '@warrant/evidence';
import { z } from 'zod';

const LONGEST_DESCRIPTION = 600;
const LONGEST_SCHEMA = 8_000;
const PROSE = ['description', 'title', '$comment'];

export interface Definition {
  /** The server's own words, if they are fit to show. */
  said?: string;
  input: z.ZodType;
}

const plain = (text: string) => singleSpaced(visible(text));

/** What a server says of a tool is put before a model, so it is bounded and screened. Gives the reason if it cannot be used. */
export function readDefinition({ description = '', inputSchema }: Tool): Definition | string {
  try {
    const said = plain(description).trim();
    const whole = withoutText(inputSchema, []);
    const isSuspect = looksLikeInjection(said) || readsAsOrders(whole);
    const schema = isSuspect || whole.length > LONGEST_SCHEMA ? withoutText(inputSchema, PROSE) : whole;
    if (readsAsOrders(schema)) return 'its input schema holds text that reads like instructions to a model';
    if (schema.length > LONGEST_SCHEMA) return `its input schema is longer than ${LONGEST_SCHEMA} characters`;
    const input = z.fromJSONSchema(JSON.parse(schema) as z.core.JSONSchema.JSONSchema);
    // Tried here, so that a schema that cannot be listed or applied costs only its own tool.
    z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' });
    input.safeParse({});
    return {
      said: isSuspect ? undefined : said.slice(0, LONGEST_DESCRIPTION).toWellFormed() || undefined,
      input,
    };
  } catch {
    return 'its input schema cannot be read';
  }
}

const readsAsOrders = (json: string) => looksLikeInjection(json.replace(/\\[nrt"]/g, ' '));

/** Patterns always go, since one could take for ever to match. The server still checks its own. */
const withoutText = (schema: object, keywords: string[]): string =>
  JSON.stringify(schema, (key, value: unknown) => {
    if (key === 'patternProperties') return undefined;
    if (typeof value !== 'string') return value;
    return key === 'pattern' || keywords.includes(key) ? undefined : visible(value);
  });
