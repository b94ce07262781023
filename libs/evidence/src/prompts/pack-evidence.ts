import type { SessionSource } from '@warrant/contracts';
import { resolveEvidence, sentenceId } from '../reading/citations.js';
import { sentencesOf, withContext, type Sentence } from '../reading/sentences.js';
import { closestPassages } from '../words/closest.js';
import { sectionLine, sentenceLine, sourceLine } from './lines.js';
import {
  bodyOf,
  isSafetyStatement,
  namesSubject,
  rankSentences,
  rankSources,
  readQuestion,
  type Question,
} from './priorities.js';

export interface PackedEvidence {
  text: string;
  /** How many sentences of each source were left out, and whether that was all. A near miss never names the subject. */
  omitted: { source_id: string; sentences: number; whole: boolean; near_miss?: boolean }[];
}

/** What a source may add in one turn: about an abstract, so that few are cut to a useless stub. */
const TURN_CHARACTERS = 1_500;
const MOST_TURNS_AT_ONCE = 4;
const NEAR_MISS_SHARE = 0.12;

/** How much of the room the passages may take, and how many each text may have. */
const PASSAGES_SHARE = 0.75;
const PASSAGES_A_TEXT = 8;
const MOST_ROWS = 20;

export interface Packing {
  /** The passages closest to these texts go in first. */
  passagesOn?: string[];
  /** Each source is to be ruled on, so none is passed over as a near miss. */
  evenly?: boolean;
  /** The ids of sentences that the model has been shown already. */
  seen?: Set<string>;
}

/** The evidence as a model sees it, in the order given and in at most `maxCharacters`. */
export function packEvidence(
  sources: SessionSource[],
  question: string,
  maxCharacters: number,
  packing: Packing = {},
): PackedEvidence {
  const blank = () => sources.map((source) => new Excerpt(source, packing.seen));
  const excerpts =
    takeAll(blank(), maxCharacters) ?? takeFairly(blank(), readQuestion(question), maxCharacters, packing);
  return {
    text: textOf(excerpts),
    omitted: excerpts.flatMap(({ source, size, unseen, near_miss }) => {
      const sentences = unseen.length - size;
      return sentences > 0 ? { source_id: source.source_id, sentences, whole: size === 0, near_miss } : [];
    }),
  };
}

/** The sentences with these ids that the packed evidence lacks, as far as they fit. */
export function packMissing(ids: string[], sources: SessionSource[], packed: string, room: number): string {
  const excerpts = new Map<SessionSource, Excerpt>();
  for (const id of new Set(ids)) {
    const found = packed.includes(`\n[${id}] `) ? undefined : resolveEvidence(id, sources);
    if (!found) continue;
    const excerpt = excerpts.get(found.source) ?? new Excerpt(found.source);
    excerpts.set(found.source, excerpt);
    room -= excerpt.add(found.sentence, room);
  }
  return textOf([...excerpts.values()]);
}

const textOf = (excerpts: Excerpt[]): string =>
  excerpts.flatMap((excerpt) => (excerpt.size > 0 ? excerpt.render() : [])).join('\n\n');

function takeAll(excerpts: Excerpt[], room: number): Excerpt[] | undefined {
  for (const excerpt of excerpts) {
    for (const sentence of excerpt.unseen) {
      room -= excerpt.add(sentence, Infinity);
      if (room < 0) return undefined;
    }
  }
  return excerpts;
}

/** Searches return many near misses. They get a small share, in case the subject goes by another name in one. */
function takeFairly(
  excerpts: Excerpt[],
  question: Question,
  room: number,
  { passagesOn = [], evenly }: Packing,
): Excerpt[] {
  const bySource = new Map(excerpts.map((excerpt) => [excerpt.source, excerpt]));
  room -= takePassages(bySource, passagesOn, room * PASSAGES_SHARE);
  const ranked = rankSources([...bySource.keys()], question).flatMap((source) => bySource.get(source) ?? []);
  if (evenly) {
    takeTurns(ranked, question, room, Math.min(TURN_CHARACTERS, room / ranked.length / MOST_TURNS_AT_ONCE));
    return excerpts;
  }
  const named = ranked.filter(({ source }) => namesSubject(source, question));
  const others = ranked.filter((excerpt) => !named.includes(excerpt));
  if (named.length > 0) for (const other of others) other.near_miss = true;
  const spare =
    others.length > 0 && room * NEAR_MISS_SHARE >= TURN_CHARACTERS ? Math.floor(room * NEAR_MISS_SHARE) : 0;
  const share = named.length === 0 ? room : spare;
  takeTurns(named, question, room - share);
  takeTurns(others, question, share);
  return excerpts;
}

/** Each text's best passage goes in before any text's second. Returns the characters taken. */
function takePassages(excerpts: Map<SessionSource, Excerpt>, texts: string[], room: number): number {
  const closest = texts.map((text) => closestPassages(text, [...excerpts.keys()]));
  let left = room;
  for (let rank = 0; rank < PASSAGES_A_TEXT; rank++) {
    for (const { source, sentence } of closest.flatMap((passages) => passages[rank] ?? [])) {
      for (const one of [sentence, ...around(source, sentence)])
        left -= excerpts.get(source)?.add(one, left) ?? 0;
    }
  }
  return room - left;
}

/** The rest of a table that a sentence opens or belongs to; otherwise the sentence after it. */
function around({ snapshot }: SessionSource, sentence: Sentence): Sentence[] {
  const anchor =
    sentence.role === 'table_row' ? (sentence.context.at(-1) ?? sentence.number) : sentence.number;
  const after = sentencesOf(snapshot).slice(anchor, anchor + MOST_ROWS);
  const rows = after.filter(({ role, context }) => role === 'table_row' && context.includes(anchor));
  const [next] = after;
  return rows.length === 0 && next?.block === sentence.block ? [next] : rows;
}

/** Safety statements first; then the sources take turns, best first, until the room is used. */
function takeTurns(ranked: Excerpt[], question: Question, room: number, turn = TURN_CHARACTERS): void {
  const labels = new Set<Excerpt>();
  for (const excerpt of ranked) {
    for (const sentence of excerpt.unseen.filter(isSafetyStatement)) {
      labels.add(excerpt);
      room -= excerpt.add(sentence, room);
    }
  }
  // However many papers there are, the labels between them get about a third of each round.
  const turnsOfLabel = ranked.length / 2 / labels.size;

  let waiting = ranked.map((excerpt) => ({
    excerpt,
    queue: rankSentences(excerpt.source, question).reverse(),
  }));
  while (waiting.length > 0) {
    for (const { excerpt, queue } of waiting) {
      const byMatches = Math.min(Math.max(excerpt.source.matches.length, 1), MOST_TURNS_AT_ONCE);
      const turns = Math.max(byMatches, labels.has(excerpt) ? turnsOfLabel : 0);
      const roomAfterTurn = room - Math.max(1, turns * turn);
      while (room > roomAfterTurn) {
        const sentence = queue.pop();
        if (!sentence) break;
        room -= excerpt.add(sentence, room);
      }
    }
    waiting = waiting.filter(({ queue }) => queue.length > 0);
  }
}

const IN_PART = ', shown in part';

/** The sentences chosen from one source. */
class Excerpt {
  private readonly lines = new Map<Sentence, string>();
  private readonly sections = new Set<string[]>();
  private readonly header: string;

  readonly unseen: Sentence[];
  near_miss?: boolean;

  constructor(
    readonly source: SessionSource,
    private readonly seen?: Set<string>,
  ) {
    this.header = sourceLine(source);
    this.unseen = bodyOf(source).filter((sentence) => !this.wasSeen(sentence));
  }

  get size(): number {
    return this.lines.size;
  }

  /** Adds a sentence with its context if they fit in the room, and returns the characters that took. */
  add(sentence: Sentence, room: number): number {
    if (sentence.text.length > room || this.wasSeen(sentence)) return 0;
    const { source } = this;
    const added = withContext(source.snapshot, sentence)
      .filter((needed) => !this.lines.has(needed))
      .map((needed) => [needed, sentenceLine({ source, sentence: needed })] as const);
    const printed = [
      ...(this.size === 0 ? [`\n${this.header}${IN_PART}`] : []),
      ...(sentence.section.length === 0 || this.sections.has(sentence.section)
        ? []
        : [sectionLine(sentence.section)]),
      ...added.map(([, line]) => line),
    ];
    const cost = printed.reduce((sum, line) => sum + line.length + 1, 0);
    if (cost > room) return 0;
    for (const [needed, line] of added) this.lines.set(needed, line);
    this.sections.add(sentence.section);
    return cost;
  }

  render(): string {
    const chosen = [...this.lines].sort(([first], [second]) => first.number - second.number);
    const lines = chosen.flatMap(([{ section }, line], index) =>
      section.length === 0 || section === chosen[index - 1]?.[0].section
        ? line
        : [sectionLine(section), line],
    );
    return [this.size < this.unseen.length ? this.header + IN_PART : this.header, ...lines].join('\n');
  }

  private wasSeen({ number }: Sentence): boolean {
    return this.seen?.has(sentenceId(this.source.source_id, number)) ?? false;
  }
}
