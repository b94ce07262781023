import type { Place, SnapshotBlock, SourceSnapshot, TextRole } from '@warrant/contracts';
import { anyOf } from '../pattern.js';
import { perSnapshot } from '../per-snapshot.js';
import { maskContacts } from '../rules/email-addresses.js';
import { placesWithin } from './places.js';

export interface Sentence {
  /** From 1, straight through the source. */
  number: number;
  /** With e-mail addresses masked. */
  text: string;
  start: number;
  end: number;
  role: TextRole;
  /** Its index in the snapshot's blocks. */
  block: number;
  /** The enclosing headings, outermost first. Sentences under one heading share one array. */
  section: string[];
  /** The numbers of the earlier sentences that it cannot be read without, in order. */
  context: number[];
  /** Where it starts. */
  place?: Place;
}

const MOST_CONTEXT = 5;
const CAPTION = /^Table \d/i;
const REFERS_BACK = new RegExp(
  `^(?:${anyOf('However Moreover Furthermore Thus Therefore In_contrast')},? )?` +
    `${anyOf('[Tt]hese [Tt]his [Tt]hose(?!_who|_with) [Ss]uch [Tt]hey [Tt]heir [Ii]ts [Tt]he_(?:latter|former) Of_(?:these|those|them) It(?!_(?:is|was|has|remains|may)\\b)')}\\b` +
    `(?! (?:[\\w-]+,? ){0,4}?${anyOf('study trial review article paper report analysis work document label medicine product')}\\b)`,
);

export const shownText = perSnapshot(({ text }) => maskContacts(text));

export const sentencesOf = perSnapshot((snapshot): Sentence[] => {
  const shown = shownText(snapshot);
  const sentences: Sentence[] = [];
  const outline = new Outline();
  snapshot.blocks.forEach((block, index) => {
    const { section, context } = outline.enter(block);
    const own = block.sentences.map(([start, end], offset): Sentence => {
      const { place } = placesWithin(block, start, start + 1);
      const number = sentences.length + offset + 1;
      const text = shown.slice(start, end);
      return {
        number,
        text,
        start,
        end,
        role: block.role,
        block: index,
        section,
        context,
        ...(place && { place }),
      };
    });
    for (const sentence of own) {
      const previous = sentences.at(-1);
      if (previous && continues(sentence, previous)) sentence.context = [...context, previous.number];
      sentences.push(sentence);
    }
    outline.leave(block, own);
  });
  return sentences;
});

export function isCitable({ role }: Pick<Sentence, 'role'>): boolean {
  return role !== 'footnote' && role !== 'reference';
}

/** A sentence, after those that it cannot be read without. */
export function withContext(snapshot: SourceSnapshot, sentence: Sentence): Sentence[] {
  if (sentence.context.length === 0) return [sentence];
  const sentences = sentencesOf(snapshot);
  return [...sentence.context.flatMap((number) => sentences[number - 1] ?? []), sentence];
}

function continues(sentence: Sentence, previous: Sentence): boolean {
  const follows =
    sentence.role === 'paragraph'
      ? previous.role === 'paragraph'
      : sentence.role === 'list_item' && previous.block === sentence.block;
  return follows && REFERS_BACK.test(sentence.text);
}

/** Follows the headings, list stems and table headers that are open at each block. */
class Outline {
  private headings: { level: number; text: string }[] = [];
  private section: string[] = [];
  private stems: { level: number; number: number }[] = [];
  private caption: number[] = [];
  private headers: number[] = [];
  private previous: SnapshotBlock | undefined;

  enter(block: SnapshotBlock): Pick<Sentence, 'section' | 'context'> {
    const { role, level = 1 } = block;
    if (role === 'heading') this.openSection(this.headings.filter((heading) => heading.level < level));
    if (role === 'list_item') this.stems = this.stems.filter((stem) => stem.level < level);
    if (this.startsAnotherTable(block)) [this.caption, this.headers] = [[], []];

    let context: number[] = [];
    if (role === 'list_item') context = this.stems.map(({ number }) => number);
    if (role === 'table_row') context = [...this.caption, ...this.headers];
    return { section: this.section, context: context.slice(0, MOST_CONTEXT) };
  }

  leave(block: SnapshotBlock, sentences: Sentence[]): void {
    const { role, level = 1 } = block;
    const [first, last] = [sentences[0], sentences.at(-1)];
    if (!first || !last || !isCitable(block)) return;
    this.previous = block;
    if (role === 'heading') {
      this.openSection([...this.headings, { level, text: first.text.replace(/:$/, '') }].slice(-8));
    }
    if (role === 'list_item') this.stems.push({ level, number: last.number });
    else
      this.stems =
        role === 'paragraph' && !/[.!?]$/.test(last.text) ? [{ level: -1, number: last.number }] : [];

    if (role === 'table_header' && this.headers.length < MOST_CONTEXT) this.headers.push(first.number);
    if (role === 'table_header' || role === 'table_row') return;
    this.headers = [];
    this.caption =
      role === 'paragraph' && CAPTION.test(first.text)
        ? sentences.slice(0, 2).map(({ number }) => number)
        : [];
  }

  private openSection(headings: Outline['headings']): void {
    this.headings = headings;
    this.section = headings.map(({ text }) => text);
  }

  private startsAnotherTable({ role, place }: SnapshotBlock): boolean {
    if (this.previous?.role !== 'table_row') return false;
    const { table, sheet } = this.previous.place ?? {};
    return (
      role === 'table_header' || (role === 'table_row' && (place?.table !== table || place?.sheet !== sheet))
    );
  }
}
