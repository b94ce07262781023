import { conclusionsOf, isProse, matchesOf, resultsOf } from '../findings.js';
import type { RankedReading } from '../ranking.js';
import type { Line } from '../reading.js';
import { CALL_FOR_RESEARCH, HARM } from '../signals.js';
import { asksOnlyAboutSafety, coverage, type Topic } from '../topic.js';
import { answersInLabel, essentialLines } from './label.js';
import { listOf, type Extracted, type Material } from './material.js';

const MOST_CLAIMS = 5;
const MOST_SOURCES = 3;
const WEAKEST_FIT = 0.75;

export function lead({ topic, labels, readings, quotations }: Material): Extracted {
  const isGeneral = topic.drugs.length > 0 && topic.aspects.size === 0;
  const warns = topic.aspects.has('safety') || isGeneral;
  const ids = warns ? labels.flatMap((label) => quotations.take(essentialLines(label, 'Boxed warning'))) : [];
  ids.push(
    ...labels.flatMap((label) => quotations.take(answersInLabel(topic, label), readings.length > 0 ? 1 : 2)),
  );

  const closest = Math.max(0, ...readings.map(({ fit }) => fit));
  const answering = readings
    .filter(({ fit }) => fit >= WEAKEST_FIT * closest)
    .map((reading) => answersIn(topic, reading))
    .filter((answers) => answers.length > 0)
    .slice(0, Math.min(MOST_SOURCES, Math.max(1, MOST_CLAIMS - ids.length)));
  ids.push(...answering.flatMap((answers) => quotations.take(answers)));
  return listOf(ids, 'No sentence in the sources on this topic answers the question directly.');
}

/** The authors' own verdict, where it names what was asked about; failing that, their main result. */
function answersIn(topic: Topic, reading: RankedReading): Line[] {
  const lines =
    reading.genre === 'study'
      ? [...conclusionsOf(topic, reading), ...resultsOf(topic, reading)]
      : matchesOf(topic, reading).filter(isProse);
  const answers = lines.filter(
    ({ text, ideas }) =>
      coverage(topic, ideas) > 0 &&
      !CALL_FOR_RESEARCH.test(text) &&
      (!asksOnlyAboutSafety(topic) || HARM.test(text)),
  );
  const fullest = Math.max(0, ...answers.map(({ ideas }) => coverage(topic, ideas)));
  return answers.filter(({ ideas }) => coverage(topic, ideas) >= fullest / 2);
}
