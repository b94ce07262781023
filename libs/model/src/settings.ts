import { parseInput, Problem } from '@warrant/contracts';
import { z } from 'zod';

export type Tier = 'fast' | 'standard' | 'deep';

export interface ServerSettings {
  baseUrl: string;
  /** A local server needs none. */
  apiKey?: string;
  /** The longest silence, before the headers or between bytes of the body. */
  timeoutMs: number;
  /** The longest that one call waits for a rate limit. */
  queueMs: number;
  /** The longest outage that calls wait out. */
  outageMs: number;
}

export interface ModelSettings extends ServerSettings {
  models: Record<Tier, string>;
  contextTokens: number;
  /** With `object` or `prompt` the schema goes in the prompt; `prompt` sends no `response_format` at all. */
  json: 'schema' | 'object' | 'prompt';
  prices: Record<Tier, Price>;
}

/** US dollars for a million tokens. */
export interface Price {
  prompt: number;
  completion: number;
}

export interface EmbeddingSettings extends ServerSettings {
  model: string;
}

type Environment = Record<string, string | undefined>;

const OPENAI_URL = 'https://api.openai.com/v1';

const serverVariables = z.object({
  OPENAI_BASE_URL: z
    .url({ protocol: /^https?$/, error: 'expected an http or https address', abort: true })
    .refine((url) => {
      const { username, password, search, hash } = new URL(url);
      return !(username || password || search || hash);
    }, 'expected an address with no user name, password, query or fragment')
    .optional()
    .describe("The server. With only a key, it is OpenAI's. Redirects are not followed"),
  OPENAI_API_KEY: z
    .string()
    .regex(/^[ -~]+$/, 'expected one line of ASCII characters')
    .optional()
    .describe('Its key. A local server needs none'),
  WARRANT_MODEL_TIMEOUT_S: z.coerce
    .number()
    .positive()
    .max(86_400)
    .default(120)
    .describe('The longest silence, before the headers or between bytes of a reply'),
  WARRANT_MODEL_QUEUE_S: z.coerce
    .number()
    .min(0)
    .max(86_400)
    .default(1_800)
    .describe('The longest that one call waits for a rate limit'),
  WARRANT_MODEL_OUTAGE_S: z.coerce
    .number()
    .min(0)
    .max(86_400)
    .default(120)
    .describe('The longest outage of the model that calls wait out'),
});

const price = z
  .string()
  .regex(
    /^\d+(\.\d+)? *\/ *\d+(\.\d+)?$/,
    'expected dollars a million prompt and completion tokens, as 2.5/10',
  )
  .transform((text): Price => ({ prompt: parseFloat(text), completion: Number(text.split('/')[1]) }));

const chatVariables = z.object({
  WARRANT_MODEL_PRICE: price
    .prefault('2.5/10')
    .describe(
      'Dollars for a million prompt and completion tokens, for estimates and budgets. The default is a guess',
    ),
  WARRANT_MODEL_FAST_PRICE: price.optional().describe('The same for the fast model, if it differs'),
  WARRANT_MODEL_DEEP_PRICE: price.optional().describe('The same for the deep model, if it differs'),
  WARRANT_MODEL_CONTEXT_TOKENS: z.coerce
    .number()
    .int()
    .positive()
    .default(64_000)
    .describe("The size of the model's context"),
  WARRANT_MODEL_JSON: z
    .enum(['schema', 'object', 'prompt'])
    .default('schema')
    .describe(
      'How to ask for JSON: `object` for servers without `json_schema`, `prompt` for those that call no tools once a reply format is set',
    ),
});

const name = z.string().optional();

const nameVariables = z.object({
  WARRANT_MODEL: name.describe('The standard model. Without one, reports quote their sources'),
  WARRANT_MODEL_FAST: name.describe('Another for light steps'),
  WARRANT_MODEL_DEEP: name.describe('Another for demanding steps'),
  WARRANT_EMBEDDING_MODEL: name.describe('An embedding model on the same server. It needs no chat model'),
});

export const ModelVariables = nameVariables.extend(serverVariables.shape).extend(chatVariables.shape);

/** Undefined means extractive mode. A key alone, often set for some other program, switches nothing on. */
export function readModelSettings(environment: Environment): ModelSettings | undefined {
  const variables = withoutBlanks(environment);
  const {
    WARRANT_MODEL: standard,
    WARRANT_MODEL_FAST: fast,
    WARRANT_MODEL_DEEP: deep,
  } = nameVariables.parse(variables);
  if (!standard) {
    const embeddingOnly = variables.WARRANT_EMBEDDING_MODEL && !fast && !deep;
    if (!variables.OPENAI_BASE_URL || embeddingOnly) return undefined;
    throw new Problem(
      'wrong_setting',
      'OPENAI_BASE_URL is set but WARRANT_MODEL is not. Name the model, or unset both for extractive mode.',
    );
  }
  const chat = parseInput(chatVariables, variables, 'wrong_setting');
  return {
    ...readServerSettings(variables, 'WARRANT_MODEL'),
    models: { fast: fast ?? standard, standard, deep: deep ?? standard },
    contextTokens: chat.WARRANT_MODEL_CONTEXT_TOKENS,
    json: chat.WARRANT_MODEL_JSON,
    prices: {
      fast: chat.WARRANT_MODEL_FAST_PRICE ?? chat.WARRANT_MODEL_PRICE,
      standard: chat.WARRANT_MODEL_PRICE,
      deep: chat.WARRANT_MODEL_DEEP_PRICE ?? chat.WARRANT_MODEL_PRICE,
    },
  };
}

export function readEmbeddingSettings(environment: Environment): EmbeddingSettings | undefined {
  const variables = withoutBlanks(environment);
  const model = nameVariables.parse(variables).WARRANT_EMBEDDING_MODEL;
  return model ? { ...readServerSettings(variables, 'WARRANT_EMBEDDING_MODEL'), model } : undefined;
}

function readServerSettings(variables: Environment, neededBy: string): ServerSettings {
  const server = parseInput(serverVariables, variables, 'wrong_setting');
  if (!server.OPENAI_BASE_URL && !server.OPENAI_API_KEY) {
    throw new Problem(
      'wrong_setting',
      `${neededBy} is set but has no server. Set OPENAI_BASE_URL, or OPENAI_API_KEY for OpenAI's own.`,
    );
  }
  return {
    baseUrl: server.OPENAI_BASE_URL ?? OPENAI_URL,
    apiKey: server.OPENAI_API_KEY,
    timeoutMs: Math.ceil(server.WARRANT_MODEL_TIMEOUT_S * 1000),
    queueMs: server.WARRANT_MODEL_QUEUE_S * 1000,
    outageMs: server.WARRANT_MODEL_OUTAGE_S * 1000,
  };
}

function withoutBlanks(environment: Environment): Environment {
  const trimmed = Object.entries(environment).map(([name, value]) => [name, value?.trim()] as const);
  return Object.fromEntries(trimmed.filter(([, value]) => value));
}
