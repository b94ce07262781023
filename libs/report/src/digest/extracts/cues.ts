import { isProse, linesOnTopic } from '../findings.js';
import { isAsserted, type Line } from '../reading.js';
import { bestFirst, ESTIMATE, FIGURE, TOO_SHORT_TO_SAY_MUCH, weigh } from '../signals.js';
import { coverage } from '../topic.js';
import type { Extracted, Material } from './material.js';

const MOST_CLAIMS = 6;
const MOST_FROM_ONE_SOURCE = 3;

const QUOTED_ABOVE = 'What the studies say on this is quoted above.';
const NONE_FOUND =
  'No sentence on this was found in the studies and records, which does not show that there is nothing to report.';

export function cues({ topic, readings, quotations, isForTimeline }: Material, words: string[]): Extracted {
  const countCues = cueCounter(words);
  const found = readings.map((reading) =>
    bestFirst(
      linesOnTopic(topic, reading).filter(
        (line) => isAsserted(line) && isProse(line) && countCues(line) > 0 && !isForTimeline(line),
      ),
      (line) =>
        Math.min(2, countCues(line)) +
        2 * coverage(topic, line.ideas) +
        weigh(line.text, [
          [ESTIMATE, 1],
          [FIGURE, 1],
          [TOO_SHORT_TO_SAY_MUCH, -2],
        ]),
    ),
  );
  const quotedAbove = found.flat().some((line) => quotations.has(line));

  // Each source's best sentence is taken before any source's second.
  const taken = found.map((): string[] => []);
  let room = MOST_CLAIMS;
  for (let round = 0; round < MOST_FROM_ONE_SOURCE; round += 1) {
    found.forEach((lines, index) => {
      const ids = quotations.take(lines, Math.min(1, room));
      taken[index]?.push(...ids);
      room -= ids.length;
    });
  }
  if (room < MOST_CLAIMS) return { blocks: [{ type: 'list', claim_ids: taken.flat() }] };
  return { blocks: [], note: quotedAbove ? QUOTED_ABOVE : NONE_FOUND };
}

/** No stemming: it would find "limited stage" for "limitation". */
function cueCounter(cues: string[]): (line: Line) => number {
  const starts = cues
    .map((cue) => spacedWords(cue).replace(/(?<=\w{4}[^isu])s$/, ''))
    .filter((start) => start !== ' ');
  return ({ text }) => {
    const words = spacedWords(text);
    return starts.filter((start) => words.includes(start)).length;
  };
}

/** In lower case, with one space before each word. "Non-toxic" is one word. */
function spacedWords(text: string): string {
  const words =
    text
      .toLowerCase()
      .replace(/\bnon[- ]/g, 'non')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return ` ${words.join(' ')}`;
}
