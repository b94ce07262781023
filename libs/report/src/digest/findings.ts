import { speaksTo } from './aspects.js';
import { isAsserted, type Line, type Reading } from './reading.js';
import {
  anyWord,
  bestFirst,
  CALL_FOR_RESEARCH,
  COMPARISON,
  ESTIMATE,
  FIGURE,
  HARM,
  TOO_SHORT_TO_SAY_MUCH,
  VERDICT,
  weigh,
} from './signals.js';
import { coverage, type Topic } from './topic.js';

const PRIMARY =
  /\b(?:primary|main) (?:[a-z]+ )?(?:outcome|end ?point)|\bwe (?:show|found|find|demonstrate|report)\b|\bpooled\b/i;

const HOUSEKEEPING = anyWord(`
  baseline_characteristics (?:mean|median)_(?:age|follow-up) (?:were|was)_(?:included|eligible|identified|excluded)
  met_(?:the_|our_)?(?:inclusion|eligibility) lost_to_follow-up limitations?`);

const POPULATION = new RegExp(
  String.raw`(?<![\d.])\d[\d, ]{0,9} (?:[a-z-]+ ){0,4}(?:patients|participants|women|men|adults|children|infants|people|persons|subjects|individuals|volunteers|cases|trials|studies|rats|mice)\b|\bn ?= ?\d`,
  'i',
);

const ALLOCATION = anyWord('random… placebo cohort case-control double-blind prospective retrospective');

const ENROLLED = anyWord(
  'enrolled recruited included identified randomi[sz]ed assigned studied comprising involving',
);

const isEnrolment = (text: string): boolean =>
  ENROLLED.test(text) && !ESTIMATE.test(text) && !COMPARISON.test(text);

/** A whole sentence of prose, rather than a caption, an author line or the stem of a list. */
export const isProse = ({ text, sentence }: Line): boolean =>
  sentence.role !== 'table_row' && /[.!][)\]"”\d,–-]{0,12}$/.test(text) && text.split(' ').length >= 4;

/** In a source that is about other things too, a sentence must itself name the main subject. */
export function linesOnTopic({ main }: Topic, { lines, titleIdeas }: Reading): Line[] {
  if (main.length === 0 || main.some((idea) => titleIdeas.has(idea))) return lines;
  return lines.filter(({ ideas }) => main.some((idea) => ideas.has(idea)));
}

/** How well a sentence speaks to the question, whatever its part in the source. */
function relevance(topic: Topic, { text, ideas }: Line): number {
  const aspect = speaksTo(topic.aspects, text) ? 3 : 0;
  return 3 * coverage(topic, ideas) + aspect - Math.max(0, text.length - 350) / 200;
}

/** A study's sentences that say who was studied and how, best first. */
export function designOf({ lines }: Reading): Line[] {
  const stated = lines.filter(
    ({ move, text }) =>
      POPULATION.test(text) && (move === 'methods' || (move === 'results' && isEnrolment(text))),
  );
  return bestFirst(stated, ({ text }) =>
    weigh(text, [
      [ALLOCATION, 1],
      [ENROLLED, 1],
    ]),
  );
}

/** A study's results, the main one first: authors lead with it, and give it an interval. */
export function resultsOf(topic: Topic, reading: Reading): Line[] {
  const lines = linesOnTopic(topic, reading).filter(isProse);
  const measured = lines.filter(({ move }) => move === 'results');
  const results = measured.length > 0 ? measured : lines.filter(isAsserted);
  const place = new Map(results.map((line, index) => [line, index]));
  const harmWeight = topic.aspects.has('safety') && HARM.test(reading.source.snapshot.title) ? 0 : -1;
  return bestFirst(results, (line) => {
    const signals = weigh(line.text, [
      [PRIMARY, 2],
      [ESTIMATE, 2],
      [FIGURE, 1],
      [COMPARISON, 1],
      [HOUSEKEEPING, -2],
      [TOO_SHORT_TO_SAY_MUCH, -2],
      [CALL_FOR_RESEARCH, -3],
      [HARM, harmWeight],
    ]);
    return relevance(topic, line) + signals + 1.5 / (1 + (place.get(line) ?? 0) / 2);
  });
}

/** What a study's authors conclude, their verdict first. */
export function conclusionsOf(topic: Topic, reading: Reading): Line[] {
  const conclusions = linesOnTopic(topic, reading).filter(
    (line) => line.move === 'conclusion' && isProse(line),
  );
  const [first] = conclusions;
  return bestFirst(
    conclusions,
    (line) =>
      relevance(topic, line) +
      weigh(line.text, [
        [VERDICT, 1],
        [FIGURE, 1],
        [CALL_FOR_RESEARCH, -3],
      ]) +
      (line === first ? 1.5 : 0),
  );
}

/** Written by code from a database's fields, with what matters most first. */
export const isRegisterEntry = ({ source: { snapshot } }: Reading): boolean =>
  snapshot.kind === 'trial' || snapshot.kind === 'regulatory';

/** The sentences of a record or plain document that match the question, best first. */
export function matchesOf(topic: Topic, reading: Reading): Line[] {
  const lines = linesOnTopic(topic, reading).filter(isAsserted);
  if (isRegisterEntry(reading)) {
    return bestFirst(
      lines,
      ({ text }) =>
        weigh(text, [
          [PRIMARY, 1],
          [COMPARISON, 1],
          [FIGURE, 1],
        ]) +
        3 * Number(speaksTo(topic.aspects, text)),
    );
  }
  const isTitled = coverage(topic, reading.titleIdeas) === 1;
  return bestFirst(
    lines.filter((line) => coverage(topic, line.ideas) > 0 || (isTitled && isProse(line))),
    (line) =>
      relevance(topic, line) +
      Number(isProse(line)) +
      weigh(line.text, [
        [ESTIMATE, 2],
        [FIGURE, 1],
        [VERDICT, 0.5],
        [CALL_FOR_RESEARCH, -1],
      ]),
  );
}

/** In sentences. */
const LONGEST_ABSTRACT = 30;

export const isFullText = ({ lines }: Reading): boolean => lines.length > LONGEST_ABSTRACT;
