import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Problem } from '@warrant/contracts';
import { Model, readModelSettings, type Usage } from '@warrant/model';
import { serveLoopback } from '@warrant/testing';
import { z } from 'zod';
import { wrongFacts, type Facts } from '../facts.js';
import { allOf, type Part } from '../part.js';

type Fact = 'text' | 'value' | 'calls' | 'ids' | 'reasoningSentBack' | 'tokens' | 'failure' | 'requests';
type Outcome = Partial<Record<Fact, unknown>>;

interface Recording {
  status?: number;
  headers?: Record<string, string>;
  expected: Outcome;
}

const IN_SAN_FRANCISCO = [['weather', { location: 'San Francisco' }]];
const AT_COORDINATES = [['weather', { latitude: '52.5200', longitude: '13.4050' }]];
const IN_PROSE = /^model_reply_unusable: .* not valid JSON/;

/** `tokens` are the prompt's and the reply's. Reasoning is part of the reply, even where only the total has it. */
const RECORDINGS: Record<string, Recording> = {
  'openai-parallel-tools.sse': {
    expected: {
      calls: [
        ['GetWeatherArgs', { city: 'Edinburgh', country: 'GB', units: 'c' }],
        ['get_stock_price', { ticker: 'AAPL', exchange: 'NASDAQ' }],
      ],
      ids: 'call_JMW1whyEaYG438VE1OIflxA2 call_DNYTawLBoN8fj3KN6qU9N1Ou',
      tokens: [149, 60],
    },
  },
  'openai-json-schema.sse': { expected: { value: { city: 'San Francisco', temperature: 61, units: 'f' } } },
  'openai-length.sse': { expected: { text: '{"', failure: /^model_reply_unusable: .* cut off/ } },
  'openai-refusal.sse': { expected: { text: '', failure: /^model_reply_unusable: .* refused/ } },
  'azure-model-router.1.chunks.txt': {
    expected: { text: 'Capital of Denmark.', tokens: [15, 78], failure: IN_PROSE },
  },
  'deepseek-tool-call.chunks.txt': {
    expected: { calls: IN_SAN_FRANCISCO, text: '', reasoningSentBack: 191, tokens: [339, 83] },
  },
  'xai-tool-call.chunks.txt': { expected: { calls: IN_SAN_FRANCISCO, tokens: [307, 26 + 227] } },
  'groq-tool-call.chunks.txt': { expected: { calls: [['weather', {}]], tokens: [210, 15] } },
  'groq-error-mid-stream.sse': { expected: { failure: /^model_failed: .* Tool call validation failed/ } },
  'mistral-tool-call.chunks.txt': { expected: { calls: IN_SAN_FRANCISCO, ids: 'gSIMJiOkT' } },
  'mistral-reasoning.chunks.txt': { expected: { text: '2 + 2 = 4', failure: IN_PROSE } },
  'ollama-tool-call.sse': { expected: { calls: AT_COORDINATES, text: '', tokens: [195, 140] } },
  'openrouter-tool-call.sse': { expected: { calls: AT_COORDINATES, tokens: [633, 75] } },
  'gemini-tool-call-unstreamed.json': {
    expected: { calls: [['get_current_time', {}]], ids: /^\S+$/, tokens: [35, 109 - 35] },
  },
  'error-max-tokens.json': {
    status: 400,
    expected: { failure: /^model_failed: .*'max_tokens'/, requests: 1 },
  },
  'error-azure-429.json': {
    status: 429,
    headers: { 'retry-after': '1', 'retry-after-ms': '0' },
    expected: { failure: /^model_failed: .* exceeded rate limit/, requests: 2 },
  },
  'error-deepseek-context-400.json': {
    status: 400,
    expected: { failure: /^model_failed: .* maximum context length/, requests: 1 },
  },
  'error-mistral-401.json': {
    status: 401,
    expected: { failure: /^model_failed: .* OPENAI_API_KEY/, requests: 1 },
  },
};

const QUESTION = {
  tier: 'standard',
  name: 'weather_report',
  schema: z.object({ city: z.string(), temperature: z.number(), units: z.string() }),
  tools: ['weather', 'GetWeatherArgs', 'get_stock_price', 'get_current_time'].map((name) => ({
    name,
    description: name,
    parameters: { type: 'object' },
  })),
} as const;

/** Replays recorded replies of model servers, and checks each fact that a correct reader finds in them. */
export const models: Part = async function* ({ data }) {
  const merged: string[][] = [];
  const wrong: string[] = [];
  let checked = 0;
  for (const [file, recording] of Object.entries(RECORDINGS)) {
    const outcome = await ask(join(data.folder, 'sources/openai-compatible', file), recording);
    const facts: Facts = Object.fromEntries(
      Object.entries(recording.expected).map(([fact, value]) => [fact, [outcome[fact as Fact], value]]),
    );
    if (facts.calls) merged.push(wrongFacts(file, { calls: facts.calls }));
    wrong.push(...wrongFacts(file, facts));
    checked += Object.keys(facts).length;
  }
  yield allOf('Models: recordings with tool calls merged rightly', merged.length, merged.flat());
  yield allOf(`Models: facts read from ${Object.keys(RECORDINGS).length} recorded replies`, checked, wrong);
};

async function ask(path: string, { status = 200, headers }: Recording): Promise<Outcome> {
  const recorded = await readFile(path, 'utf8');
  const body = path.endsWith('.chunks.txt')
    ? [...recorded.trim().split('\n'), '[DONE]'].map((line) => `data: ${line}\n\n`).join('')
    : recorded;
  const type = path.endsWith('.json') ? 'application/json' : 'text/event-stream';
  const seen = { requests: 0, text: '' };
  const server = await serveLoopback((_request, _body, response) => {
    seen.requests++;
    response.writeHead(status, { 'content-type': type, ...headers }).end(body);
  });
  // A recorded rate limit never lifts, so it is given time for one pause alone.
  const settings = readModelSettings({
    OPENAI_BASE_URL: server.url,
    WARRANT_MODEL: 'recorded',
    WARRANT_MODEL_QUEUE_S: '1.9',
  });
  if (!settings) throw new Error('The recorded model was not configured.');
  const model = new Model(settings);
  try {
    const { value, turn, usage } = await model.ask({
      ...QUESTION,
      messages: [{ role: 'user', content: 'What is the weather?' }],
      signal: new AbortController().signal,
      watch: () => ({ onText: (piece) => (seen.text += piece) }),
    });
    return {
      ...seen,
      value,
      calls: turn?.tool_calls.map(({ function: call }) => [call.name, JSON.parse(call.arguments) as unknown]),
      ids: turn?.tool_calls.map(({ id }) => id).join(' '),
      reasoningSentBack: turn?.reasoning_content?.length,
      tokens: tokensOf(usage),
    };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const usage = error.facts.usage as Usage | undefined;
    return { ...seen, failure: `${error.code}: ${error.message}`, tokens: usage && tokensOf(usage) };
  } finally {
    await Promise.all([model.close(), server.close()]);
  }
}

const tokensOf = ({ prompt_tokens, completion_tokens }: Usage) => [prompt_tokens, completion_tokens];
