import type { Cycle, Refusal, SearchRecord, SessionSource, SettledStep } from '@warrant/contracts';
import type { Message, ToolTurn } from '@warrant/model';
import type { JobContext } from '../job-context.js';

/** A model's turn as it is kept: its message, and why any call in it was not valid. */
export interface TurnRecord {
  message: ToolTurn;
  problems: (string | null)[];
}

/** Shows what is new in a call's sources, in at most so many characters. `seen` holds ids of sources and of sentences. */
export type ShowSources = (
  sources: SessionSource[],
  room: number,
  call: { passagesOn: string[]; seen: Set<string> },
) => string;

/** As a sentence, a source's header or a line of an overview opens. Nobody else's text can start a line so. */
const SHOWN_ID = /^(?:\[|Source |- )(S\d+(?:\.\d+)?)[\]: ]/gm;

const idsIn = (text: string): string[] => [...text.matchAll(SHOWN_ID)].map(([, id = '']) => id);

const REFUSALS: Record<Refusal, string> = {
  duplicate:
    'Refused: you have already made this call, and have its result. Use that, ask something different, or answer.',
  invalid: 'Refused: this call is not valid.',
  one_at_a_time: 'Not run: only one tool may be called at a time. Ask again if you still need it.',
  too_many: 'Not run: too many calls at once. Ask again if you still need it.',
  must_answer: 'Not run: no more tools may be called. Answer with what you have.',
};

interface Showing {
  sources: SessionSource[];
  /** The prompt's own messages. */
  opening: string[];
  show: ShowSources;
  room: number;
}

/** The step's earlier turns, each call followed by its result. Results are data in the tool role, never instructions. */
export async function transcript(
  context: JobContext,
  { sources, opening, show, room }: Showing,
): Promise<Message[]> {
  const { cycles, settled } = context.task;
  if (cycles.length === 0) return [];
  const stepOf = (call: Cycle['calls'][number]) =>
    settled.find(({ step_id }) => 'step_id' in call && step_id === call.step_id);
  const steps = cycles.flatMap(({ calls }) => calls.flatMap((call) => stepOf(call) ?? []));
  const [calls, turns, records] = await Promise.all([
    Promise.all(steps.map((step) => context.inFull(step))),
    Promise.all(cycles.map(({ turn }) => context.read<TurnRecord>(turn))),
    context.readAll<SearchRecord>(
      steps.flatMap(({ outcome }) => (outcome.kind === 'tool' ? outcome.output : [])),
    ),
  ]);

  const seen = new Set(opening.flatMap(idsIn));
  const share = Math.floor(room / Math.max(1, steps.filter(({ source_ids }) => source_ids).length));
  const resultOf = (step: SettledStep): string => {
    const { outcome, source_ids = [] } = step;
    if (outcome.kind === 'failed')
      return `The tool failed, so this is not evidence of absence. ${outcome.detail}`;
    if (outcome.kind !== 'tool')
      return 'Not run: a reviewer declined this call, or the budget did not cover it.';
    const found = sources.filter(({ source_id }) => source_ids.includes(source_id));
    const query = calls[steps.indexOf(step)]?.query;
    const text = found.length > 0 ? show(found, share, { passagesOn: query ? [query] : [], seen }) : '';
    const shownNow = idsIn(text);
    const known = source_ids.filter((id) => seen.has(id) && !shownNow.includes(id));
    for (const id of shownNow) seen.add(id);
    return [
      outcome.status === 'ok'
        ? `Returned ${outcome.kept} of ${outcome.total_count ?? outcome.kept}.`
        : `Status: ${outcome.status}.`,
      records.get(outcome.output)?.detail,
      known.length > 0 && `Already shown above: ${known.join(', ')}.`,
      text,
    ]
      .filter(Boolean)
      .join('\n');
  };

  return turns.flatMap(({ message, problems }, turn) => [
    message,
    ...message.tool_calls.map(({ id }, index): Message => {
      const call = cycles[turn]?.calls[index] ?? { refused: 'too_many' };
      const step = stepOf(call);
      const refusal = REFUSALS['refused' in call ? call.refused : 'must_answer'];
      return {
        role: 'tool',
        tool_call_id: id,
        content: step ? resultOf(step) : `${refusal} ${problems[index] ?? ''}`.trim(),
      };
    }),
  ]);
}
