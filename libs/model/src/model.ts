import { Problem } from '@warrant/contracts';
import type { ChatCompletionCreateParamsStreaming } from 'openai/resources/chat/completions';
import type { ZodType } from 'zod';
import type { Waiting } from './line.js';
import { loadSdk } from './load-sdk.js';
import { Reply, type Usage, type Watch } from './reply.js';
import type { ToolCall } from './tool-calls.js';
import { Server } from './server.js';
import type { ModelSettings, Tier } from './settings.js';

/** A turn in which the model asked for tools. It goes back as it is, with whatever the provider needs again. */
export interface ToolTurn {
  role: 'assistant';
  content: string | null;
  tool_calls: ToolCall[];
  reasoning_content?: string;
  extra_content?: unknown;
}

export type Message =
  | { role: 'system' | 'user' | 'assistant'; content: string }
  | { role: 'tool'; tool_call_id: string; content: string }
  | ToolTurn;

export interface ToolOffer {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

export interface Question<T> extends Waiting {
  tier: Tier;
  /** The schema's name: up to 64 letters, digits, `_` and `-`. */
  name: string;
  /** An object whose every property is required; use `nullable` for `optional`. */
  schema: ZodType<T>;
  messages: Message[];
  signal: AbortSignal;
  /** Sent as `X-Client-Request-Id`, by which the call can be found in the server's own logs. */
  id?: string;
  tools?: ToolOffer[];
  /** The tools are still shown, as earlier turns used them, but none may be called. */
  mustAnswer?: boolean;
  /** Called once for each try, so that a reply that broke off is not joined to the next. */
  watch?: () => Watch;
}

export interface Spent {
  text: string;
  model: string;
  /** Of every attempt, the failed ones too. */
  usage: Usage;
}

export type Answer<T> = Spent & ({ value: T; turn?: undefined } | { value?: undefined; turn: ToolTurn });

type JsonSchema = Record<string, unknown> | undefined;

const jsonSchemas = new WeakMap<ZodType, JsonSchema>();

export class Model {
  private readonly server: Server;

  constructor(protected readonly settings: ModelSettings) {
    this.server = new Server(settings);
  }

  /** How many calls a rate limit is holding back. */
  get waiting(): number {
    return this.server.waiting;
  }

  /**
   * Throws `model_failed` once transport faults have used up their retries, and `model_reply_unusable`,
   * with no retry, for a reply that is no answer. Both carry `facts.usage` when tokens were spent.
   * A reply that outgrew its watch's `mostTokens` is unusable too, with `facts.over_budget`.
   */
  async ask<T>(question: Question<T>): Promise<Answer<T>> {
    const request = await this.toRequest(question);
    const { model } = request;
    const promptCharacters = request.messages.reduce((sum, { content }) => sum + (content?.length ?? 0), 0);
    const headers = { 'x-client-request-id': question.id };
    const replies: Reply[] = [];
    const reply = await this.server.call({
      model,
      signal: question.signal,
      priority: question.priority,
      queued: question.queued,
      attempt: async (client, signal) => {
        const reply = new Reply(promptCharacters, question.watch?.());
        replies.push(reply);
        await reply.read(await client.chat.completions.create(request, { signal, headers }).asResponse());
        return reply;
      },
      facts: () => (replies.some(({ usage }) => usage) ? { usage: totalUsage(replies) } : {}),
    });

    const usage = totalUsage(replies);
    const spent = { text: reply.text, model, usage };
    const reading = readReply(reply, question);
    if (!('flaw' in reading)) return { ...spent, ...reading };
    const facts = { usage, ...(reply.overBudget && { over_budget: true }) };
    throw new Problem('model_reply_unusable', `The model ${model} ${reading.flaw}.`, { facts });
  }

  close(): Promise<void> {
    return this.server.close();
  }

  /** Sends no temperature, token limit or stop sequence: reasoning models refuse them. */
  private async toRequest(question: Question<unknown>): Promise<ChatCompletionCreateParamsStreaming> {
    const { tier, name, messages, tools = [], mustAnswer } = question;
    const schema = await toJsonSchema(question);
    const { json } = this.settings;
    return {
      model: this.settings.models[tier],
      messages: json === 'schema' ? messages : withSchemaInPrompt(messages, schema),
      ...(json === 'schema' && {
        response_format: { type: 'json_schema', json_schema: { name, strict: true, schema } },
      }),
      ...(json === 'object' && { response_format: { type: 'json_object' } }),
      ...(tools.length > 0 && {
        tools: tools.map((tool) => ({ type: 'function', function: tool })),
        ...(mustAnswer && { tool_choice: 'none' }),
      }),
      stream: true,
      stream_options: { include_usage: true },
    };
  }
}

async function toJsonSchema({ schema, name }: Question<unknown>): Promise<JsonSchema> {
  if (!jsonSchemas.has(schema)) {
    const { zodResponseFormat } = await loadSdk();
    jsonSchemas.set(schema, zodResponseFormat(schema, name).json_schema.schema);
  }
  return jsonSchemas.get(schema);
}

/** Many chat templates allow only one system message, and only in first place. */
function withSchemaInPrompt(messages: Message[], schema: JsonSchema): Message[] {
  const instruction = `Reply with one JSON object that matches this JSON Schema:\n${JSON.stringify(schema)}`;
  const [first, ...rest] = messages;
  return first?.role === 'system'
    ? [{ role: 'system', content: `${first.content}\n\n${instruction}` }, ...rest]
    : [{ role: 'system', content: instruction }, ...messages];
}

/** A flaw never quotes the reply, whose text nothing has checked. */
function readReply<T>(
  reply: Reply,
  { schema, messages }: Question<T>,
): { value: T } | { turn: ToolTurn } | { flaw: string } {
  if (reply.overBudget) return { flaw: 'was stopped at the end of its budget' };
  if (reply.refused) return { flaw: 'refused to answer' };
  if (reply.finishReason === 'content_filter') return { flaw: "was stopped by its server's content filter" };
  if (reply.finishReason?.endsWith('length')) return { flaw: 'was cut off at its length limit' };

  // The calls themselves decide: servers finish with `stop` after one, and with `tool_calls` after none.
  const tool_calls = reply.toolCalls.finish(`call_${messages.length}`);
  if (tool_calls.length > 0) {
    const reasoning = reply.reasoningContent ? { reasoning_content: reply.reasoningContent } : {};
    return {
      turn: {
        role: 'assistant',
        content: reply.text || null,
        tool_calls,
        ...reasoning,
        extra_content: reply.extraContent,
      },
    };
  }
  const text = reply.text.trim();
  if (!text) return { flaw: 'replied with no text' };

  let json: unknown;
  try {
    json = JSON.parse(/^```[a-z]{0,10}(.*)```$/is.exec(text)?.[1] ?? text);
  } catch {
    return { flaw: 'replied with text that is not valid JSON' };
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return { value: parsed.data };
  const places = parsed.error.issues
    .slice(0, 5)
    .map(({ path, code }) => `${path.join('.') || 'the top level'} (${code.replaceAll('_', ' ')})`);
  return { flaw: `replied with JSON that does not match the schema at ${places.join(', ')}` };
}

function totalUsage(replies: Reply[]): Usage {
  const sum = (key: keyof Usage) => replies.reduce((total, { usage }) => total + (usage?.[key] ?? 0), 0);
  return { prompt_tokens: sum('prompt_tokens'), completion_tokens: sum('completion_tokens') };
}
