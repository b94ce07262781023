import { errorInReply, Fault } from './fault.js';
import { ToolCalls, type ToolCallDelta } from './tool-calls.js';

export interface Usage {
  prompt_tokens: number;
  /** Reasoning included. */
  completion_tokens: number;
}

/** What servers send. Only the members that are read are listed, and any may be missing. */
interface Chunk {
  error?: unknown;
  usage?: { prompt_tokens?: unknown; completion_tokens?: unknown; total_tokens?: unknown } | null;
  choices?: ({ delta?: Delta | null; message?: Delta | null; finish_reason?: string | null } | null)[] | null;
}

interface Delta {
  content?: string | ({ type?: string; text?: string } | null)[] | null;
  refusal?: string | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
  extra_content?: unknown;
  tool_calls?: (ToolCallDelta | null)[] | null;
}

export interface Watch {
  /** Called with each piece of the reply's text as it arrives. */
  onText?: (piece: string) => void;
  /** Reading stops, and the request with it, once the reply is this long. */
  mostTokens?: number;
}

const CHARACTERS_PER_TOKEN = 4;

/** Twice what a stream of 128,000 tokens takes, at one chunk a token. */
const MOST_BYTES = 64 * 1024 * 1024;

/** One reply, as much of it as has arrived. */
export class Reply {
  text = '';
  refused = false;
  finishReason?: string;
  overBudget = false;
  /** DeepSeek's reasoning, which it must be sent back along with its tool calls. */
  reasoningContent = '';
  /** Gemini puts its thought signature either here or on a call. */
  extraContent: unknown;
  readonly toolCalls = new ToolCalls();
  private otherCharacters = 0;
  private reported?: Usage;

  constructor(
    private readonly promptCharacters: number,
    private readonly watch: Watch = {},
  ) {}

  private get characters(): number {
    return this.text.length + this.otherCharacters + this.toolCalls.characters;
  }

  /** As the server counted it, or else an estimate. Nothing was spent if nothing arrived. */
  get usage(): Usage | undefined {
    const { characters } = this;
    if (this.reported || (characters === 0 && !this.finishReason)) return this.reported;
    return {
      prompt_tokens: Math.ceil(this.promptCharacters / CHARACTERS_PER_TOKEN),
      completion_tokens: Math.ceil(characters / CHARACTERS_PER_TOKEN),
    };
  }

  /** Each event is one `data:` line. The SDK's own stream reader costs five times the CPU. */
  async read(response: Response): Promise<void> {
    // Some servers answer with one JSON body although a stream was asked for.
    const streamed = !response.headers.get('content-type')?.includes('application/json');
    const decoder = new TextDecoder();
    let pending = '';
    let size = 0;
    for await (const bytes of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      size += bytes.length;
      if (size > MOST_BYTES) throw new Fault('its reply went on past 64 MB', false);
      const text = decoder.decode(bytes, { stream: true });
      pending += text;
      if (!streamed || !text.includes('\n')) continue;
      const lines = pending.split('\n');
      pending = lines.pop() ?? '';
      for (const line of lines) this.takeLine(line);
      this.overBudget =
        !this.finishReason && this.characters / CHARACTERS_PER_TOKEN > (this.watch.mostTokens ?? Infinity);
      if (this.overBudget) return;
    }
    if (streamed) this.takeLine(pending);
    else this.take(pending);
    if (!this.finishReason) throw new Fault('its reply ended before it was finished', true);
  }

  private takeLine(line: string): void {
    const data = line.startsWith('data:') && line.slice('data:'.length).trim();
    if (data && data !== '[DONE]') this.take(data);
  }

  private take(data: string): void {
    const { error, usage, choices } = parseChunk(data);
    const choice = choices?.[0];
    const delta = choice?.delta ?? choice?.message;
    if (delta) this.takeDelta(delta);
    if (usage) this.takeUsage(usage);
    if (error || choice?.finish_reason === 'error') throw errorInReply(error);
    if (choice?.finish_reason) this.finishReason ??= choice.finish_reason;
  }

  private takeDelta({
    content,
    refusal,
    reasoning,
    reasoning_content,
    extra_content,
    tool_calls,
  }: Delta): void {
    this.extraContent ??= extra_content;
    const piece = Array.isArray(content)
      ? content.map((part) => (part?.type === 'text' ? (part.text ?? '') : '')).join('')
      : content;
    if (typeof piece === 'string' && piece) {
      this.text += piece;
      this.watch.onText?.(piece);
    }
    if (Array.isArray(tool_calls)) for (const call of tool_calls) if (call) this.toolCalls.take(call);
    if (typeof reasoning_content === 'string') this.reasoningContent += reasoning_content;
    if (refusal) this.refused = true;
    for (const other of [refusal, reasoning_content ?? reasoning]) {
      if (typeof other === 'string') this.otherCharacters += other.length;
    }
  }

  private takeUsage(usage: NonNullable<Chunk['usage']>): void {
    const prompt_tokens = count(usage.prompt_tokens);
    // xAI and Gemini count reasoning in the total alone.
    const completion_tokens = Math.max(
      count(usage.completion_tokens),
      count(usage.total_tokens) - prompt_tokens,
    );
    if (prompt_tokens + completion_tokens > 0) this.reported = { prompt_tokens, completion_tokens };
  }
}

function parseChunk(data: string): Chunk {
  try {
    return (JSON.parse(data) as Chunk | null) ?? {};
  } catch {
    throw new Fault('it sent a chunk that is not JSON', true);
  }
}

function count(tokens: unknown): number {
  return typeof tokens === 'number' && Number.isSafeInteger(tokens) && tokens > 0 ? tokens : 0;
}
