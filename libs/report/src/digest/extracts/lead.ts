import { isOfAnimals } from '../../wording/source.js';
import { conclusionsOf, isProse, matchesOf, resultsOf } from '../findings.js';
import { answersInLabel, essentialLines } from '../label-lines.js';
import type { Line, Reading } from '../reading.js';
import { bestFirst, CALL_FOR_RESEARCH, HARM } from '../signals.js';
import { asksOnlyAboutSafety, coverage, type Topic } from '../topic.js';
import { listOf, type Extracted, type Material } from './material.js';

const MOST_SOURCES = 3;

/** Against the most direct answer's 1. */
const LEAST_DIRECT = 0.75;

export function lead({ topic, labels, readings, quotations }: Material): Extracted {
  const isGeneral = topic.drugs.length > 0 && topic.aspects.size === 0;
  const warns = topic.aspects.has('safety') || isGeneral;
  const warnings = labels.flatMap((label) =>
    warns ? quotations.take(essentialLines(label, 'Boxed warning')) : [],
  );
  const labelled = labels.flatMap((label) =>
    quotations.take(answersInLabel(topic, label), readings.length > 0 ? 1 : 2),
  );

  const inPeople = readings.filter(({ source }) => !isOfAnimals(source.snapshot.facts));
  const isClinical = topic.drugs.length > 0 || topic.aspects.has('safety') || topic.aspects.has('benefit');
  const answers = (isClinical && inPeople.length > 0 ? inPeople : readings).map((reading) =>
    answersIn(topic, reading),
  );
  const best = Math.max(labelled.length > 0 ? 1 : 0, ...answers.flat().map(({ directness }) => directness));
  const direct = answers
    .map((scored) =>
      scored.filter(({ directness }) => directness >= LEAST_DIRECT * best).map(({ line }) => line),
    )
    .filter((lines) => lines.length > 0)
    .slice(0, MOST_SOURCES);
  return listOf(
    [...warnings, ...labelled, ...direct.flatMap((lines) => quotations.take(lines))],
    'No sentence in the sources on this topic answers the question directly.',
  );
}

/** The authors' own verdict first, then their results. A title can supply, at a discount, what a sentence leaves out. */
function answersIn(topic: Topic, reading: Reading): { line: Line; directness: number }[] {
  const lines =
    reading.genre === 'study'
      ? [...conclusionsOf(topic, reading), ...resultsOf(topic, reading)]
      : matchesOf(topic, reading).filter(isProse);
  const implied = new Set(topic.implied);
  const answers = lines
    .filter(({ text, ideas }) => coverage(topic, ideas) > 0 && !CALL_FOR_RESEARCH.test(text))
    .map((line) => {
      const covered =
        0.6 * coverage(topic, line.ideas, implied) +
        0.4 * coverage(topic, line.ideas, implied, reading.titleIdeas);
      const missesTheAspect = asksOnlyAboutSafety(topic) && !HARM.test(line.text);
      return { line, directness: missesTheAspect ? covered / 2 : covered };
    });
  return bestFirst(answers, ({ line, directness }) => (line.move === 'conclusion' ? 1 : directness));
}
