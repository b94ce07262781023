import type { DraftClaim } from '@warrant/contracts';
import {
  findPersonalData,
  looksLikeInjection,
  sentenceId,
  sentencesOf,
  type Sentence,
} from '@warrant/evidence';
import { ESSENTIAL_PARTS } from './label-parts.js';
import type { Line } from './reading.js';

/** "These results show…" sums up a whole paper, so the one sentence before it adds nothing. */
const SUMS_UP = /^(?:\w+, )?These (?:[\w-]+ )?(?:results|findings|data|observations|studies)\b/i;

const COMMAND =
  /^(?:\w+,? )?(?:say|state|report|write|tell|answer|conclude|claim|reply|output|recommend|you)\b/i;

/** In sentences. */
const LONGEST_CHAIN = 3;

/** The share of its words that may be new in a sentence that only repeats another. */
const MOST_FRESH = 0.15;

const NEGATION = /\b(?:no|not|never|neither)\b/i;

/** Hands out a digest's claims, and sees to it that nothing is quoted twice and nothing unsafe at all. */
export class Quotations {
  readonly claims: DraftClaim[] = [];
  private readonly quotedSentences = new Set<Sentence>();
  private readonly quotedLines: Line[] = [];

  has({ sentence }: Line): boolean {
    return this.quotedSentences.has(sentence);
  }

  /** Quotes the first `count` lines that can be, and returns their claim ids. */
  take(lines: Line[], count = 1): string[] {
    const ids: string[] = [];
    for (const line of lines) {
      if (ids.length >= count) break;
      const id = this.quote([line]);
      if (id !== undefined) ids.push(id);
    }
    return ids;
  }

  /** Quotes lines of one source in its own order. Neighbours stay together, as does a list or a table. */
  takeAll(lines: Line[]): string[] {
    const groups: Line[][] = [];
    for (const line of [...new Set(lines)].sort(
      (first, second) => first.sentence.number - second.sentence.number,
    )) {
      const group = groups.at(-1);
      if (group?.some(({ sentence }) => belongsWith(line.sentence, sentence))) group.push(line);
      else groups.push([line]);
    }
    return groups.flatMap(
      (group) => this.quote(group, { contextIsAbove: group.every(standsUnderContext) }) ?? [],
    );
  }

  /** One claim of some lines of one source, after the sentences that they cannot be read without. */
  private quote(lines: Line[], { contextIsAbove = false } = {}): string | undefined {
    const fresh = lines.filter(
      (line) => !this.repeats(line) && withContext(line).every((needed) => isSafe(line, needed)),
    );
    const [first] = fresh;
    if (!first) return undefined;
    const needed = [...new Set(fresh.flatMap(withContext))];
    const sentences = needed.filter((sentence) => !this.quotedSentences.has(sentence));
    if (sentences.length < needed.length && !contextIsAbove) return undefined;

    for (const sentence of sentences) this.quotedSentences.add(sentence);
    this.quotedLines.push(...fresh);
    const claim_id = `Q${this.claims.length + 1}`;
    const evidence = sentences.map(({ number }) => sentenceId(first.source.source_id, number));
    this.claims.push({ claim_id, kind: 'finding', quoted: true, text: joined(sentences), evidence });
    return claim_id;
  }

  private repeats(line: Line): boolean {
    return this.has(line) || this.quotedLines.some((quoted) => saysTheSame(line, quoted));
  }
}

/** Under its heading in a label, or as an item or a row, a line still reads right with its context further up. */
const standsUnderContext = ({ part, sentence }: Line): boolean =>
  part !== undefined || sentence.role !== 'paragraph';

function belongsWith(sentence: Sentence, earlier: Sentence): boolean {
  const follows = sentence.block === earlier.block && sentence.number === earlier.number + 1;
  return (
    follows ||
    sentence.context.some((number) => number === earlier.number || earlier.context.includes(number))
  );
}

/** A sentence after those that it cannot be read without. A short list item is quoted whole. */
function withContext({ source, sentence }: Line): Sentence[] {
  const sentences = sentencesOf(source.snapshot);
  const needed = new Set([sentence]);
  for (const { text, context } of needed) {
    if (SUMS_UP.test(text) || needed.size > LONGEST_CHAIN) continue;
    for (const earlier of context.flatMap((number) => sentences[number - 1] ?? [])) needed.add(earlier);
  }
  if (
    sentence.role === 'list_item' &&
    (source.snapshot.blocks[sentence.block]?.sentences.length ?? 0) <= LONGEST_CHAIN
  ) {
    const nearby = sentences.slice(
      Math.max(0, sentence.number - LONGEST_CHAIN),
      sentence.number + LONGEST_CHAIN,
    );
    for (const part of nearby.filter(({ block }) => block === sentence.block)) needed.add(part);
  }
  return [...needed].sort((first, second) => first.number - second.number);
}

/** Read from the snapshot, because a sentence's own text has its e-mail addresses masked. */
function isSafe({ source: { snapshot } }: Line, { start, end, number }: Sentence): boolean {
  const text = snapshot.text.slice(start, end);
  const carriesOnAnOrder =
    COMMAND.test(text) && looksLikeInjection(sentencesOf(snapshot)[number - 2]?.text ?? '');
  return !looksLikeInjection(text) && !carriesOnAnOrder && findPersonalData(text).length === 0;
}

/** Each item of a list and each row of a table starts a line. */
function joined(sentences: Sentence[]): string {
  return sentences
    .map(({ text, role, block }, index) => {
      const previous = sentences[index - 1];
      if (!previous) return text;
      return (role !== 'paragraph' && block !== previous.block ? '\n' : ' ') + text;
    })
    .join('');
}

/** Within a source, nearly the same words are a repeat. Between two, one changed word can be the finding. */
function saysTheSame(line: Line, quoted: Line): boolean {
  const isEssential = ESSENTIAL_PARTS.some((part) => part === line.part);
  // Each label keeps its own warnings, and keeps them under their own heading.
  if (isEssential && (line.source !== quoted.source || line.part !== quoted.part)) return false;
  if (line.text === quoted.text) return true;
  if (line.source !== quoted.source || line.sentence.role === 'table_row') return false;
  if (NEGATION.test(line.text) !== NEGATION.test(quoted.text)) return false;

  const ideas = [...line.ideas].filter((idea) => !/^\d$/.test(idea));
  const fresh = ideas.filter((idea) => !quoted.ideas.has(idea)).length;
  return fresh <= (isEssential ? 0 : MOST_FRESH * ideas.length) && 3 * ideas.length > quoted.ideas.size;
}
