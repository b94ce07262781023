import type { CallWish, DraftCall, OutcomeOf, SessionSource, ToolListing } from '@warrant/contracts';
import { givesDosingAdvice, subjectWords, terms } from '@warrant/evidence';
import type { ToolTurn } from '@warrant/model';
import { sha256 } from '@warrant/store';
import type { JobContext } from '../job-context.js';
import type { TurnRecord } from './transcript.js';

/** Calls past this many in one turn are not even looked at. */
const MOST_CALLS = 64;

/** Fewer words than this are a stock phrase, and repeating one is not circular reasoning. */
const SHORTEST_THOUGHT = 5;

/** What a computation may use besides figures that it was given. */
const CONSTANTS = [
  0, 1, 2, 7, 10, 12, 24, 52, 60, 100, 365, 1_000, 10_000, 100_000, 0.05, 0.5, 0.9, 0.95, 0.99, 1.96,
];

export interface Asking {
  offered: ToolListing[];
  sources: SessionSource[];
  /** The model has seen the tenant's own material, which any outside query could carry out. */
  hasReadLibrary: boolean;
  /** What the user has said, this message included. */
  said: string;
}

/** Turns the calls that a model asked for into requests for the engine, which alone decides whether they run. */
export async function requestCalls(
  context: JobContext,
  message: ToolTurn,
  asking: Asking,
): Promise<OutcomeOf<'turn'>> {
  const asked = message.tool_calls.slice(0, MOST_CALLS).map(({ function: call }) => wishOf(call, asking));
  const wishes = asked.flatMap((one) => ('problem' in one ? [] : one));
  const drafts = await context.draftCalls(wishes);

  const checked = asked.map((one): { tool: string; call?: DraftCall; problem?: string } => {
    if ('problem' in one) return one;
    const { calls: [call] = [], problem } = drafts[wishes.indexOf(one)] ?? {};
    return { tool: one.tool, call, problem };
  });
  const searches = checked.flatMap(({ tool, call }) => (call && isSearch(tool, asking) ? call.query : []));
  return {
    kind: 'turn',
    output: context.keep({
      message,
      problems: checked.map(({ problem }) => problem ?? null),
    } satisfies TurnRecord),
    calls: checked.map(({ tool, call }) => {
      const risk = call?.job.outside && asking.hasReadLibrary ? 'high' : call?.job.risk;
      return { tool, job: call && risk && { ...call.job, risk, request: context.keep(call) } };
    }),
    thought: fingerprint(message.content ?? message.reasoning_content ?? ''),
    on_topic: searches.length === 0 || (await isOnTopic(context, searches, asking)),
  };
}

const isSearch = (tool: string, { offered }: Asking) =>
  offered.some(({ id, guidance }) => id === tool && guidance);

function wishOf(
  call: { name: string; arguments: string },
  asking: Asking,
): CallWish | { tool: string; problem: string } {
  const tool = call.name;
  if (!asking.offered.some(({ id }) => id === tool)) {
    const problem = `The tools are: ${asking.offered.map(({ id }) => id).join(', ') || 'none'}.`;
    return { tool: /^[\w-]{1,64}$/.test(tool) ? tool : 'unknown', problem };
  }
  let input: unknown;
  try {
    input = JSON.parse(call.arguments);
  } catch {
    return { tool, problem: 'Its arguments are not valid JSON.' };
  }
  // A query is printed in the report, so it keeps the rule that a statement does.
  if (givesDosingAdvice(call.arguments)) return { tool, problem: 'A query may not give advice on dosing.' };
  const isMcp = asking.offered.some(({ id, mcp_server }) => id === tool && mcp_server);
  const invented = isMcp || isSearch(tool, asking) ? undefined : inventedFigure(input, asking);
  return invented === undefined
    ? { tool, input }
    : { tool, problem: `The figure ${invented} is in neither the evidence nor the question.` };
}

const figuresIn = (text: string) =>
  (
    text
      .replace(/(?<=\d),(?=\d{3})/g, '')
      .replaceAll('·', '.')
      .match(/\d*\.?\d+/g) ?? []
  ).map(Number);

/** A computation's result can be cited, so a made-up input would pass a made-up figure off as evidence. */
function inventedFigure(input: unknown, { sources, said }: Asking): number | undefined {
  const known = new Set([
    ...CONSTANTS,
    ...[said, ...sources.map(({ snapshot }) => snapshot.text)].flatMap(figuresIn),
  ]);
  const values = JSON.stringify(
    input,
    (key, value: unknown) => (key === 'document_id' ? undefined : value),
    1,
  );
  return figuresIn(values.replace(/"\w+":/g, '')).find((figure) => !known.has(figure));
}

function fingerprint(reasoning: string): string | undefined {
  const words = [...new Set(terms(reasoning))].sort();
  return words.length >= SHORTEST_THOUGHT ? sha256(words.join(' ')).slice(0, 16) : undefined;
}

/** On topic is sharing a subject word with the user's words or with an approved query. */
async function isOnTopic(context: JobContext, queries: string[], { said }: Asking): Promise<boolean> {
  const { plan } = await context.approved();
  const subjectOf = (text: string) => terms(subjectWords(text).join(' '));
  const topic = new Set([said, ...(plan?.steps ?? []).map(({ query = '' }) => query)].flatMap(subjectOf));
  return topic.size === 0 || queries.some((query) => terms(query).some((term) => topic.has(term)));
}
