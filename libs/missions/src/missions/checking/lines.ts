import {
  Problem,
  type CallWish,
  type Place,
  type SessionSource,
  type SourceSnapshot,
  type StatedClaim,
} from '@warrant/contracts';
import {
  closestSentences,
  drugNames,
  isCitable,
  keywords,
  resolveEvidence,
  sentencesOf,
  terms,
  weightsOf,
  withContext,
  withoutPersonalData,
} from '@warrant/evidence';
import { quote } from '../../cells.js';
import type { Attachment } from '../../given.js';
import { shareOf } from '../../lanes.js';
import type { Findings, Material } from '../../material.js';
import type { Assignment, Entry } from '../../worker.js';

// For missions that take a document line by line, and hold each line against the evidence.

const MOST_LINES = 150;
const LONGEST_LINE = 2_000;
const LINES_A_LANE = 15;
const SOURCES_A_LINE = 4;

const FEWEST_COPIED = 4;
const COPIED_SHARE = 0.7;

/** The share of a line's words, the rarer counting for more, that a passage must hold to be worth showing beside it. */
const LEAST_SHARED = 0.4;

export interface Line {
  /** From 1. */
  number: number;
  /** A bullet comes with its stem, and a row with its table's header. */
  text: string;
  heading?: string;
  /** The sentence that it refers back to. */
  after?: string;
  place?: Place;
}

export const linesOf = ([document]: Attachment[]): Line[] =>
  (document?.snapshots ?? []).flatMap(linesIn).map((line, index) => ({ ...line, number: index + 1 }));

function linesIn(snapshot: SourceSnapshot): Omit<Line, 'number'>[] {
  const sentences = sentencesOf(snapshot);
  const stems = new Set(sentences.flatMap(({ role, context }) => (role === 'list_item' ? context : [])));
  return sentences.flatMap((sentence) => {
    const { role, text, section, place, number } = sentence;
    const isStem = stems.has(number) && text.endsWith(':');
    if (
      !isCitable(sentence) ||
      role === 'heading' ||
      role === 'table_header' ||
      isStem ||
      !/\p{L}{2}/u.test(text)
    )
      return [];
    const before = withContext(snapshot, sentence)
      .slice(0, -1)
      .map((one) => one.text);
    const isPart =
      role === 'table_row' || (role === 'list_item' && before.every((stem) => stem.endsWith(':')));
    return {
      text: [...(isPart ? before : []), text].join(role === 'table_row' ? ' / ' : ' '),
      ...{ place, heading: section.at(-1), after: isPart ? undefined : before.at(-1) },
    };
  });
}

export function vetLines(lines: Line[], what: string): void {
  if (lines.length === 0) throw new Problem('invalid_input', `The ${what} holds no sentence to check.`);
  if (lines.length > MOST_LINES)
    throw new Problem(
      'too_large',
      `The ${what} has ${lines.length} sentences, and one session checks ${MOST_LINES} at most. Split it.`,
    );
  const long = lines.find(({ text }) => text.length > LONGEST_LINE);
  if (long)
    throw new Problem(
      'too_large',
      `Sentence ${long.number} of the ${what} is over ${LONGEST_LINE} characters long.`,
    );
}

/** Only the library is searched, since the lines are the tenant's own words. */
export function searchesFor(lines: Line[], noun: string): CallWish[] {
  const [subject = ''] = drugNames(lines.map(({ text }) => text).join(' '));
  return lines.flatMap(({ number, text }) => {
    const words = keywords(withoutPersonalData(drugNames(text).length > 0 ? text : `${subject} ${text}`));
    const input = { query: words.join(' '), max_results: SOURCES_A_LINE };
    return words.length > 0 ? { tool: 'rag_search', input, purpose: `${noun} ${number}` } : [];
  });
}

export const lanesFor = (lines: Line[]): number => Math.ceil(lines.length / LINES_A_LANE);

export const itemsOf = (lines: Line[]): Assignment['items'] =>
  lines.map(({ number, text, heading, after }) => ({
    key: String(number),
    text: [text, heading && `(under the heading "${heading}")`, after && `(it follows: ${after})`]
      .filter(Boolean)
      .join(' '),
  }));

/** A lane's lines, with each long source opened at the passages closest to them. */
export function assignLines(all: Line[], { sources }: Findings, lane: number): Assignment {
  const lines = shareOf(all, lane, lanesFor(all));
  const opened = sources.map((source): SessionSource => {
    const closest = lines.map(({ text }) => closestSentences(source.snapshot, text).slice(0, 3));
    const inTurn = [0, 1, 2].flatMap((rank) => closest.flatMap((sentences) => sentences[rank] ?? []));
    return { ...source, matches: inTurn.map(({ start, end }) => [start, end]) };
  });
  return { items: itemsOf(lines), sources: opened, focus: lines.map(({ text }) => text).join('\n') };
}

export function closestPassage(text: string, sources: SessionSource[]): Entry | undefined {
  const weights = [
    ...weightsOf(
      text,
      sources.map(({ snapshot }) => snapshot),
    ),
  ];
  const weightOf = (some: typeof weights) => some.reduce((sum, [, weight]) => sum + weight, 0);
  const candidates = sources.flatMap((source) =>
    closestSentences(source.snapshot, text)
      .filter(({ role }) => role !== 'heading')
      .slice(0, 5)
      .map((sentence) => {
        const sentences = withContext(source.snapshot, sentence);
        const held = new Set(
          terms([...sentence.section.slice(-1), ...sentences.map((one) => one.text)].join(' ')),
        );
        return {
          source,
          sentences,
          shared: weightOf(weights.filter(([term]) => held.has(term))) / weightOf(weights),
        };
      }),
  );
  return candidates
    .filter(({ shared }) => shared >= LEAST_SHARED)
    .sort((one, other) => other.shared - one.shared)
    .flatMap(({ source, sentences }) => quote(source, sentences) ?? [])[0];
}

/** Another version of the same document, such as last week's, proves nothing. */
export function isCopyOf(lines: Line[], { snapshot }: SessionSource): boolean {
  const own = new Set(lines.map(({ text }) => text));
  const theirs = linesIn(snapshot);
  const shared = theirs.filter(({ text }) => own.has(text)).length;
  return shared >= FEWEST_COPIED && shared >= COPIED_SHARE * Math.max(own.size, theirs.length);
}

/** The very sentences that a claim cites, so that the reader need not take a model's word for them. */
export function passagesBehind(claim: StatedClaim | null, { sources }: Material): Entry[] {
  const cited = [...new Set(claim?.evidence)].slice(0, 3).flatMap((id) => resolveEvidence(id, sources) ?? []);
  const withOthers = new Set(
    cited.flatMap(({ source, sentence }) => withContext(source.snapshot, sentence).slice(0, -1)),
  );
  return cited.flatMap(({ source, sentence }) =>
    withOthers.has(sentence) ? [] : (quote(source, withContext(source.snapshot, sentence)) ?? []),
  );
}
