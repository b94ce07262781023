import { isAsserted, type Line, type Reading } from './reading.js';
import { bestFirst } from './signals.js';
import type { Topic } from './topic.js';

/** How far one source is about a topic. */
export interface Aboutness {
  /** The prominence of the main subject, from 0 to 1. */
  main: number;
  /** How many of the subjects it speaks of. */
  held: number;
  /** The prominence of all the topic's ideas together. */
  weight: number;
}

/** By where an idea stands in a source. */
export const PROMINENCE = { title: 1, conclusion: 0.65, repeated: 0.55, asserted: 0.35, mentioned: 0.2 };

/** Ideas count together only within this many sentences, since a long text holds every word somewhere. */
const WINDOW = 24;

/** A memo or a table says what it has to say once, under a title that may tell nothing. */
export const isTerse = ({ genre, source }: Reading): boolean =>
  genre !== 'study' && source.snapshot.kind !== 'trial';

export function aboutness(topic: Topic, reading: Reading): Aboutness {
  const measured = windowsOf(topic, reading).map((lines) => measure(topic, reading, lines));
  const [best] = bestFirst(measured, ({ held, weight }) => held + weight);
  return best ?? { main: 0, held: 0, weight: 0 };
}

function windowsOf({ drugs, aspects }: Topic, { genre, lines }: Reading): Line[][] {
  if (genre === 'label') {
    // A label names a great many drugs and conditions. It is about its own, and what it warns of.
    const parts = drugs.length > 0 ? [] : ['Boxed warning', ...(aspects.size > 0 ? ['Indications'] : [])];
    return [lines.filter(({ part = '' }) => parts.includes(part))];
  }
  const step = WINDOW / 2;
  return Array.from({ length: Math.max(1, Math.ceil(lines.length / step) - 1) }, (_, index) =>
    lines.slice(index * step, index * step + WINDOW),
  );
}

function measure({ drugs, subjects, main }: Topic, reading: Reading, lines: Line[]): Aboutness {
  const { titleIdeas } = reading;
  const prominenceOf = (idea: string): number => prominence(idea, reading, lines);
  const mainProminence = Math.max(0, ...main.map(prominenceOf));
  const mentioned = subjects.filter((idea) => prominenceOf(idea) > 0);
  const isPair = drugs.length + subjects.length <= 2;
  return {
    main: mainProminence,
    held: isPair ? tiedTogether(main, mentioned, titleIdeas, lines) : mentioned.length,
    weight: [...drugs, ...mentioned].reduce((sum, idea) => sum + prominenceOf(idea), mainProminence),
  };
}

/** Any two words meet in some text by chance, so a pair counts only where one statement holds both. */
function tiedTogether(main: string[], subjects: string[], title: Set<string>, lines: Line[]): number {
  // Who was studied is often said only once, in the methods.
  const setting = [title, ...lines.filter(({ move }) => move === 'methods').map(({ ideas }) => ideas)];
  const counts = lines
    .filter((line) => isAsserted(line) && main.some((idea) => line.ideas.has(idea) || title.has(idea)))
    .map(
      (line) => subjects.filter((idea) => [line.ideas, ...setting].some((ideas) => ideas.has(idea))).length,
    );
  const inTitle = main.some((idea) => title.has(idea))
    ? subjects.filter((idea) => title.has(idea)).length
    : 0;
  return Math.max(inTitle, ...counts);
}

function prominence(idea: string, reading: Reading, lines: Line[]): number {
  if (reading.titleIdeas.has(idea)) return PROMINENCE.title;
  const mentions = lines.filter(({ ideas }) => ideas.has(idea));
  const asserted = mentions.filter(isAsserted);
  if (asserted.some(({ move }) => move === 'conclusion')) return PROMINENCE.conclusion;
  if (asserted.length >= (isTerse(reading) ? 1 : 2)) return PROMINENCE.repeated;
  if (asserted.length > 0 || mentions.length > 1) return PROMINENCE.asserted;
  return mentions.length * PROMINENCE.mentioned;
}
