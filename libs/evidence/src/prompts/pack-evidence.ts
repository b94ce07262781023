import type { SessionSource } from '@warrant/contracts';
import { withContext, type Sentence } from '../reading/sentences.js';
import { sectionLine, sentenceLine, sourceLine } from './lines.js';
import { bodyOf, isSafetyStatement, namesSubjectOf, rankSentences, rankSources } from './priorities.js';

export interface PackedEvidence {
  text: string;
  /** How many sentences of each source were left out, and whether that was all of them. */
  omitted: { source_id: string; sentences: number; whole: boolean }[];
}

/** What a source may add in one turn: about an abstract, so that few are cut to a useless stub. */
const TURN_CHARACTERS = 1_500;
const MOST_TURNS_AT_ONCE = 4;
const NEAR_MISS_SHARE = 0.12;

/** The evidence as a model sees it, in the order given and in at most `maxCharacters`. */
export function packEvidence(
  sources: SessionSource[],
  question: string,
  maxCharacters: number,
): PackedEvidence {
  const whole = takeAll(sources, maxCharacters);
  const excerpts = whole ?? takeFairly(sources, question, maxCharacters);
  return {
    text: excerpts.flatMap((excerpt) => (excerpt.size > 0 ? excerpt.render() : [])).join('\n\n'),
    omitted: excerpts.flatMap(({ source, size }) => {
      const sentences = bodyOf(source).length - size;
      return sentences > 0 ? { source_id: source.source_id, sentences, whole: size === 0 } : [];
    }),
  };
}

function takeAll(sources: SessionSource[], room: number): Excerpt[] | undefined {
  const excerpts = sources.map((source) => new Excerpt(source));
  for (const excerpt of excerpts) {
    for (const sentence of bodyOf(excerpt.source)) {
      room -= excerpt.add(sentence, Infinity);
      if (room < 0) return undefined;
    }
  }
  return excerpts;
}

/** Searches return many near misses. They get a small share, in case the subject goes by another name in one. */
function takeFairly(sources: SessionSource[], question: string, room: number): Excerpt[] {
  const ranked = rankSources(sources, question).map((source) => new Excerpt(source));
  const namesSubject = namesSubjectOf(question);
  const named = ranked.filter(({ source }) => namesSubject(source));
  const others = ranked.filter((excerpt) => !named.includes(excerpt));
  const spare =
    others.length > 0 && room * NEAR_MISS_SHARE >= TURN_CHARACTERS ? Math.floor(room * NEAR_MISS_SHARE) : 0;
  const share = named.length === 0 ? room : spare;
  takeTurns(named, question, room - share);
  takeTurns(others, question, share);
  return ranked.sort((first, second) => sources.indexOf(first.source) - sources.indexOf(second.source));
}

/** Safety statements first; then the sources take turns, best first, until the room is used. */
function takeTurns(ranked: Excerpt[], question: string, room: number): void {
  for (const excerpt of ranked) {
    for (const sentence of bodyOf(excerpt.source).filter(isSafetyStatement))
      room -= excerpt.add(sentence, room);
  }

  let waiting = ranked.map((excerpt) => ({
    excerpt,
    queue: rankSentences(excerpt.source, question).reverse(),
  }));
  while (waiting.length > 0) {
    for (const { excerpt, queue } of waiting) {
      const turns = Math.min(Math.max(excerpt.source.matches.length, 1), MOST_TURNS_AT_ONCE);
      const roomAfterTurn = room - turns * TURN_CHARACTERS;
      while (room > roomAfterTurn) {
        const sentence = queue.pop();
        if (!sentence) break;
        room -= excerpt.add(sentence, room);
      }
    }
    waiting = waiting.filter(({ queue }) => queue.length > 0);
  }
}

/** The sentences chosen from one source. */
class Excerpt {
  private readonly lines = new Map<Sentence, string>();
  private readonly sections = new Set<string[]>();
  private readonly header: string;

  constructor(readonly source: SessionSource) {
    this.header = sourceLine(source);
  }

  get size(): number {
    return this.lines.size;
  }

  /** Adds a sentence with its context if they fit in the room, and returns the characters that took. */
  add(sentence: Sentence, room: number): number {
    if (sentence.text.length > room) return 0;
    const { source } = this;
    const added = withContext(source.snapshot, sentence)
      .filter((needed) => !this.lines.has(needed))
      .map((needed) => [needed, sentenceLine({ source, sentence: needed })] as const);
    const printed = [
      ...(this.size === 0 ? [`\n${this.header}`] : []),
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
    return [this.header, ...lines].join('\n');
  }
}
