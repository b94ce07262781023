import type { ServerResponse } from 'node:http';
import type { StatedClaim } from '@warrant/contracts';
import { serveLoopback, type Loopback } from './loopback.js';

interface Schema {
  type?: string;
  enum?: string[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
}

export interface ModelRequest {
  messages: { role: string; content: string | null }[];
  response_format: { json_schema: { name: string; schema: Schema } };
  tools?: { function: { name: string } }[];
  tool_choice?: string;
}

export interface ModelCall {
  /** The reply schema's name, such as `plan`, `review`, a worker's id, `deep_dive_report` or `claim_verdicts`. */
  name: string;
  prompt: string;
  request: ModelRequest;
  /** Each evidence sentence of the prompt, as a true claim. */
  sentences: StatedClaim[];
  /** The claims or rules that a judge is asked about. */
  items: { id: string; text: string }[];
  /** The results of its tool calls so far. */
  results: string[];
  /** What a careful model would reply: true claims, and a pass for every item. */
  honest: Record<string, unknown>;
  response: ServerResponse;
}

/** What a script returns in order to call tools. */
export class Calling {
  constructor(
    readonly calls: [tool: string, input: unknown][],
    readonly reasoning?: string,
  ) {}
}

/** Returns an object to send as JSON, raw text, or a Calling. A script that writes to `response` itself has answered. */
export type Script = (call: ModelCall) => unknown;

const ITEMS_A_LIST = 3;
const ANGLES = ['', ' trial', ' review'];

/** An OpenAI-compatible server that fills any reply schema from the prompt's own evidence. */
export class StandInModel {
  readonly calls: Pick<ModelCall, 'name' | 'prompt' | 'request'>[] = [];
  script: Script = ({ honest }) => honest;
  private server?: Loopback;

  /** A benchmark keeps no record of its calls. */
  static async start({ record = true } = {}): Promise<StandInModel> {
    const model = new StandInModel();
    model.server = await serveLoopback(async (_request, body, response) => {
      const call = readCall(JSON.parse(body) as ModelRequest, response);
      if (record) model.calls.push({ name: call.name, prompt: call.prompt, request: call.request });
      const reply = await model.script(call);
      if (!response.headersSent) stream(response, call.prompt, reply);
    });
    return model;
  }

  get env(): Record<string, string> {
    return { OPENAI_BASE_URL: `${this.server?.url ?? ''}/v1`, WARRANT_MODEL: 'stand-in' };
  }

  async close(): Promise<void> {
    await this.server?.close();
  }
}

function readCall(request: ModelRequest, response: ServerResponse): ModelCall {
  const { name, schema: root } = request.response_format.json_schema;
  const prompt = request.messages.map(({ content }) => content).join('\n\n');
  const lines = (id: RegExp) => [...prompt.matchAll(id)].map(([, id = '', text = '']) => ({ id, text }));
  const sentences = lines(/^\[(S\d+\.\d+)\] (.+)$/gm).map(({ id, text }): StatedClaim => ({
    text,
    kind: 'finding',
    evidence: [id],
  }));
  const items = lines(/^\[(C\d+|[A-Z]+-\d{3})\] (.+)$/gm);
  const question = /^Question: (.+)$/m.exec(prompt)?.[1] ?? '';

  let [nextSentence, nextPlan, nextNumber] = [name.length, 0, 0];
  const fill = (schema: Schema, field: string): unknown => {
    const { type, anyOf, items: member, properties = {} } = schema;
    if (anyOf?.[0]) return anyOf[0].type === 'string' ? null : fill(anyOf[0], field);
    if (schema.enum) return schema.enum[0];
    if (type === 'integer') return (nextNumber++ % 5) + 1;
    if ('evidence' in properties) return sentences[nextSentence++ % sentences.length];
    if (field === 'verdicts' && member)
      return items.map(({ id }) => ({ ...(fill(member, '') as object), id }));
    if (field === 'searches' && member) {
      const query = question + (ANGLES[nextPlan++] ?? '');
      return member.properties?.tool?.enum?.map((tool) => ({ tool, query, purpose: 'The question' }));
    }
    if (member)
      return Array.from({ length: ITEMS_A_LIST }, () => fill(member, '')).filter(
        (item) => item !== undefined,
      );
    if (type !== 'object') return 'The question is to be researched.';
    return Object.fromEntries(
      Object.entries(properties).map(([key, property]) => [key, fill(property, key)]),
    );
  };
  const results = request.messages.flatMap(({ role, content }) => (role === 'tool' ? (content ?? '') : []));
  return {
    name,
    prompt,
    request,
    sentences,
    items,
    results,
    honest: fill(root, '') as Record<string, unknown>,
    response,
  };
}

/** One event of a streamed reply. */
export const streamChunk = (delta: object, finish_reason?: string): string =>
  `data: ${JSON.stringify({ object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] })}\n\n`;

function stream(response: ServerResponse, prompt: string, reply: unknown): void {
  const calls = reply instanceof Calling ? reply.calls : [];
  const content =
    reply instanceof Calling
      ? (reply.reasoning ?? '')
      : typeof reply === 'string'
        ? reply
        : JSON.stringify(reply);
  const usage = {
    prompt_tokens: Math.ceil(prompt.length / 4),
    completion_tokens: Math.ceil(content.length / 4),
  };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(
    [
      ...(content.match(/.{1,16}/gsu) ?? []).map((piece) => streamChunk({ content: piece })),
      ...calls.map(([name, input], index) =>
        streamChunk({
          tool_calls: [
            {
              index,
              id: `call_${prompt.length}_${index}`,
              function: { name, arguments: JSON.stringify(input) },
            },
          ],
        }),
      ),
      streamChunk({}, calls.length > 0 ? 'tool_calls' : 'stop'),
      `data: ${JSON.stringify({ choices: [], usage })}\n\ndata: [DONE]\n\n`,
    ].join(''),
  );
}
