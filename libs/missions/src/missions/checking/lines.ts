import {
  Problem,
  type CallWish,
  type Place,
  type SessionSource,
  type SourceSnapshot,
} from '@warrant/contracts';
import {
  drugNames,
  keywords,
  perSnapshot,
  sentencesOf,
  withContext,
  withoutPersonalData,
  type Sentence,
} from '@warrant/evidence';
import { inWords } from '../../cells.js';
import type { Attachment } from '../../given.js';
import { shareOf } from '../../lanes.js';
import type { Assignment } from '../../worker.js';

// For missions that take a document line by line, and hold each line against the evidence.

const MOST_LINES = 150;
const LONGEST_LINE = 2_000;
const LINES_A_LANE = 15;
const SOURCES_A_LINE = 4;

const FEWEST_COPIED = 4;
const COPIED_SHARE = 0.7;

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

/** How a document is cut up: a draft by sentence, and a list of requirements by item. */
export type Cut = 'sentences' | 'items';

const wordsIn = (text: string) => text.split(/\s+/).filter((word) => /\p{L}/u.test(word)).length;
const DEMANDS = /\b(?:must|shall|should|is|are|has|have)\b/i;

/** A reader guesses at headings and header rows, and a bold claim or a list's first item can pass for one. */
function isLine({ role, text, number }: Sentence, cut: Cut): boolean {
  if (!/\p{L}{2}/u.test(text)) return false;
  if (role === 'reference') return cut === 'items' && wordsIn(text) > 1;
  if (role === 'table_header') return text.split('|').some((one) => wordsIn(one) >= 4 && DEMANDS.test(one));
  if (role !== 'heading') return true;
  const isSentence = /\S\.$|%/.test(text) || (DEMANDS.test(text) && wordsIn(text) >= 4);
  return isSentence || (number > 1 && wordsIn(text) >= 5);
}

/** Each step holds every source against the document, so none is cut up twice. */
const cutUp = {
  sentences: perSnapshot((snapshot) => linesIn(snapshot, 'sentences')),
  items: perSnapshot((snapshot) => linesIn(snapshot, 'items')),
};

export const linesOf = ([document]: Attachment[], cut: Cut = 'sentences'): Line[] =>
  (document?.snapshots ?? []).flatMap(cutUp[cut]).map((line, index) => ({ number: index + 1, ...line }));

function linesIn(snapshot: SourceSnapshot, cut: Cut): Omit<Line, 'number'>[] {
  const sentences = sentencesOf(snapshot);
  const stems = new Set(sentences.flatMap(({ role, context }) => (role === 'list_item' ? context : [])));
  const lines = new Map<number, Omit<Line, 'number'>>();
  for (const sentence of sentences) {
    const { role, text, section, place, number, block } = sentence;
    if (!isLine(sentence, cut) || (stems.has(number) && text.endsWith(':'))) continue;
    const key = cut === 'items' && role !== 'paragraph' ? -1 - block : number;
    const started = lines.get(key);
    if (started) {
      started.text += ` ${text}`;
      continue;
    }
    const context = withContext(snapshot, sentence).slice(0, -1);
    const before = context.flatMap((one) =>
      one.role === 'table_header' && isLine(one, cut) ? [] : one.text,
    );
    const isPart =
      role === 'table_row' || (role === 'list_item' && before.every((stem) => stem.endsWith(':')));
    lines.set(key, {
      text: [...(isPart ? before : []), text].join(role === 'table_row' ? ' / ' : ' '),
      ...{ place, heading: section.at(-1), after: isPart ? undefined : before.at(-1) },
    });
  }
  return [...lines.values()];
}

const MOST_NAMED = 15;

/** Says what of a document was not taken as a line, so that nothing in it is passed over in silence. */
export function passedOver([document]: Attachment[], cut: Cut = 'sentences'): string | undefined {
  const left = (document?.snapshots ?? []).flatMap(sentencesOf).filter((sentence) => !isLine(sentence, cut));
  const headings = left.flatMap(({ role, text }) =>
    role === 'heading' ? `“${withoutPersonalData(text)}”` : [],
  );
  const more = headings.length > MOST_NAMED ? [`${headings.length - MOST_NAMED} more`] : [];
  const parts = [
    ...(headings.length > 0
      ? [`Read as headings, and not checked: ${inWords([...headings.slice(0, MOST_NAMED), ...more])}.`]
      : []),
    ...(cut === 'sentences' && left.some(({ role }) => role === 'reference')
      ? ['Its list of references was not checked.']
      : []),
  ];
  return parts.join(' ') || undefined;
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
  const subject = subjectOf(lines);
  return lines.flatMap(({ number, text }) => {
    const words = keywords(withoutPersonalData(withSubject(text, subject)));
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

/** The drug that a document is about, which its later sentences may call "it". */
const subjectOf = (lines: Line[]): string => drugNames(lines.map(({ text }) => text).join(' '))[0] ?? '';

const withSubject = (text: string, subject: string) =>
  drugNames(text).length > 0 ? text : `${subject} ${text}`;

export function assignLines(all: Line[], lane: number): Assignment {
  const lines = shareOf(all, lane, lanesFor(all));
  const subject = subjectOf(all);
  return {
    items: itemsOf(lines),
    packing: { passagesOn: lines.map(({ text }) => withSubject(text, subject)) },
  };
}

/** Another version of the same document, such as last week's, proves nothing. */
export function isCopyOf(lines: Line[], { snapshot }: SessionSource): boolean {
  const own = new Set(lines.map(({ text }) => text));
  const theirs = cutUp.sentences(snapshot);
  const shared = theirs.filter(({ text }) => own.has(text)).length;
  return shared >= FEWEST_COPIED && shared >= COPIED_SHARE * Math.max(own.size, theirs.length);
}
