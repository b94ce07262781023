export interface ToolCallDelta {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: string | object | null } | null;
  extra_content?: unknown;
}

export interface ToolCall {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
  /** Gemini's thought signature, which it must be sent back. */
  extra_content?: unknown;
}

/** Joins the pieces of streamed tool calls, from servers that number them well, badly or not at all. */
export class ToolCalls {
  private readonly calls: (ToolCall & { index?: number | null })[] = [];

  take({ index, id, function: part, extra_content }: ToolCallDelta): void {
    const { name, arguments: piece } = part ?? {};
    const sameIndex = this.calls.filter((call) => (call.index ?? index) === (index ?? call.index));
    let call = (id ? sameIndex.findLast((known) => known.id === id) : undefined) ?? sameIndex.at(-1);
    const hasOtherId = id && call?.id && call.id !== id;
    // With no id to go by, a name after whole arguments can only open another call.
    const startsAfresh = name && call && isWhole(call.function.arguments) && (Boolean(piece) || !id);
    if (!call || hasOtherId || startsAfresh) {
      call = { index, id: '', type: 'function', function: { name: '', arguments: '' } };
      this.calls.push(call);
    }
    call.id ||= id ?? '';
    call.function.name ||= name ?? '';
    call.function.arguments += typeof piece === 'object' && piece ? JSON.stringify(piece) : (piece ?? '');
    call.extra_content ??= extra_content;
  }

  get characters(): number {
    return this.calls.reduce(
      (sum, call) => sum + call.function.name.length + call.function.arguments.length,
      0,
    );
  }

  /** Each with an id of its own, since a result must name the call that it answers. */
  finish(prefix: string): ToolCall[] {
    return this.calls.map(({ index, ...call }, position) => {
      const usable = call.id && this.calls.findIndex(({ id }) => id === call.id) === position;
      const { name, arguments: text } = call.function;
      return {
        ...call,
        id: usable ? call.id : `${prefix}_${position}`,
        function: { name, arguments: text.trim() || '{}' },
      };
    });
  }
}

function isWhole(text: string): boolean {
  if (!text.trimEnd().endsWith('}')) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
