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

export interface ModelCall {
  /** The reply schema's name: `plan`, a worker's id, `deep_dive_report`, `claim_verdicts` or `rule_verdicts`. */
  name: string;
  prompt: string;
  /** Each evidence sentence of the prompt, as a true claim. */
  sentences: StatedClaim[];
  /** The claims or rules that a judge is asked about. */
  items: { id: string; text: string }[];
  /** What a careful model would reply: true claims, and a pass for every item. */
  honest: Record<string, unknown>;
  response: ServerResponse;
}

/** Returns an object to send as JSON, or raw text. A script that writes to `response` itself has answered. */
export type Script = (call: ModelCall) => unknown;

interface Request {
  messages: { content: string | null }[];
  response_format: { json_schema: { name: string; schema: Schema } };
}

const ITEMS_A_LIST = 3;

/** An OpenAI-compatible server that fills any reply schema from the prompt's own evidence. */
export class StandInModel {
  readonly calls: Pick<ModelCall, 'name' | 'prompt'>[] = [];
  script: Script = ({ honest }) => honest;
  private server?: Loopback;

  /** A benchmark keeps no record of its calls. */
  static async start({ record = true } = {}): Promise<StandInModel> {
    const model = new StandInModel();
    model.server = await serveLoopback(async (_request, body, response) => {
      const call = readCall(JSON.parse(body) as Request, response);
      if (record) model.calls.push({ name: call.name, prompt: call.prompt });
      const reply = await model.script(call);
      if (!response.headersSent)
        stream(response, call.prompt, typeof reply === 'string' ? reply : JSON.stringify(reply));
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

function readCall(
  { messages, response_format: { json_schema } }: Request,
  response: ServerResponse,
): ModelCall {
  const prompt = messages.map(({ content }) => content).join('\n\n');
  const lines = (id: RegExp) => [...prompt.matchAll(id)].map(([, id = '', text = '']) => ({ id, text }));
  const sentences = lines(/^\[(S\d+\.\d+)\] (.+)$/gm).map(({ id, text }): StatedClaim => ({
    text,
    kind: 'finding',
    evidence: [id],
  }));
  const items = lines(/^\[(C\d+|[A-Z]+-\d{3})\] (.+)$/gm);
  const question = /^Question: (.+)$/m.exec(prompt)?.[1] ?? '';

  let next = json_schema.name.length;
  const fill = (schema: Schema, field: string): unknown => {
    const { type, anyOf, items: member, properties = {} } = schema;
    if (anyOf?.[0]) return fill(anyOf[0], field);
    if (schema.enum) return schema.enum[0];
    if ('evidence' in properties) return sentences[next++ % sentences.length];
    if (field === 'verdicts' && type === 'array')
      return items.map(({ id }) => ({ ...(fill(member ?? {}, '') as object), id }));
    if (field === 'searches' && type === 'array') {
      return member?.properties?.tool?.enum?.map((tool) => ({
        tool,
        query: question,
        purpose: 'The question',
      }));
    }
    if (member)
      return Array.from({ length: ITEMS_A_LIST }, () => fill(member, field)).filter(
        (item) => item !== undefined,
      );
    if (type !== 'object') return 'As the evidence says.';
    return Object.fromEntries(
      Object.entries(properties).map(([name, property]) => [name, fill(property, name)]),
    );
  };
  const honest = fill(json_schema.schema, '') as Record<string, unknown>;
  return { name: json_schema.name, prompt, sentences, items, honest, response };
}

function stream(response: ServerResponse, prompt: string, content: string): void {
  const chunk = (choices: object[], usage?: object) =>
    `data: ${JSON.stringify({ object: 'chat.completion.chunk', choices, usage })}\n\n`;
  const pieces = content.match(/.{1,16}/gsu) ?? [];
  const usage = {
    prompt_tokens: Math.ceil(prompt.length / 4),
    completion_tokens: Math.ceil(content.length / 4),
  };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(
    [
      ...pieces.map((piece) => chunk([{ index: 0, delta: { content: piece } }])),
      chunk([{ index: 0, delta: {}, finish_reason: 'stop' }]),
      chunk([], usage),
      'data: [DONE]\n\n',
    ].join(''),
  );
}
