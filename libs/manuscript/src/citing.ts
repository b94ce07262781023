import { oneLine } from '@warrant/contracts';
import type { Chapter } from './chapter.js';
import { PLAIN_KEY } from './markdown/citations.js';
import { SENTENCE_END, type CitationStyle } from './syntax.js';

/** The chapter's own habit, or failing that the habit of the others in its syntax. */
export function styleOf(chapter: Chapter, others: Chapter[]): CitationStyle {
  const stylesIn = ({ citations }: Chapter) => citations.flatMap(({ style }) => style ?? []);
  const own = stylesIn(chapter);
  const styles =
    own.length > 0 ? own : others.filter(({ syntax }) => syntax === chapter.syntax).flatMap(stylesIn);
  const tally = new Map<string, number>();
  let [best, most] = [chapter.syntax.defaultStyle, 0];
  for (const style of styles) {
    const uses = (tally.get(JSON.stringify(style)) ?? 0) + 1;
    tally.set(JSON.stringify(style), uses);
    if (uses > most) [best, most] = [style, uses];
  }
  return best;
}

/** Plain text as one sentence of that chapter, which cites the key. */
export function citedSentence(
  text: string,
  key: string,
  { syntax, file }: Chapter,
  { command, gap, afterStop }: CitationStyle,
): string {
  const sentence = oneLine(text);
  const citation = gap + (command === '@' ? pandocCitation(key) : `\\${command}{${key}}`);
  const words = syntax.escape(sentence.replace(/\.$/, ''), file);
  if (!afterStop) return `${words}${citation}.`;
  const hasOwnStop = !sentence.endsWith('.') && SENTENCE_END.test(sentence.slice(-4));
  return words + (hasOwnStop ? '' : '.') + citation;
}

const pandocCitation = (key: string): string =>
  PLAIN_KEY.exec(key)?.[0] === key ? `[@${key}]` : `[@{${key}}]`;
