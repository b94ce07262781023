import type { Block } from '@warrant/contracts';
import { joinPresent } from '../../wording/phrases.js';
import { isOfAnimals } from '../../wording/source.js';
import { speaksTo } from '../aspects.js';
import { conclusionsOf, isFullText, isProse, isRegisterEntry, matchesOf, resultsOf } from '../findings.js';
import { answersInLabel, essentialLines } from '../label-lines.js';
import type { Line, Reading } from '../reading.js';
import { bestFirst, CALL_FOR_RESEARCH, FIGURE } from '../signals.js';
import { coverage, otherSubjects, type Topic } from '../topic.js';
import type { Extracted, Material } from './material.js';

const MOST_SOURCES = 3;
const MOST_FROM_SOLE_SOURCE = 2;

/** More than this are the chatter of a long question. */
const MOST_UNMENTIONED = 3;

/** Against the most direct answer's 1. */
const LEAST_DIRECT = 0.75;

export function lead(material: Material): Extracted {
  const { topic, labels, readings, unmentioned, quotations } = material;
  const warnings = labels
    .filter((label) => opensWithWarning(topic, label))
    .flatMap((label) => quotations.take(essentialLines(label, 'Boxed warning')));
  const labelled = labels.flatMap((label) =>
    quotations.take(answersInLabel(topic, label), readings.length > 0 ? 1 : 2),
  );

  const answers = directAnswers(material, { labelAnswers: labelled.length > 0 });
  const isSole =
    labels.length === 0 &&
    readings.length === 1 &&
    readings.every((reading) => reading.genre === 'record' || isFullText(reading));
  const found = answers.flatMap((lines) =>
    isSole ? quotations.takeAll(lines.slice(0, MOST_FROM_SOLE_SOURCE)) : quotations.take(lines),
  );

  const parts = { 'Boxed warning': warnings, 'From the label': labelled, 'From studies and records': found };
  const isMixed = warnings.length + labelled.length > 0;
  const blocks = Object.entries(parts).flatMap(([label, claim_ids]): Block[] =>
    claim_ids.length > 0 ? [{ type: 'list', claim_ids, ...(isMixed && { label }) }] : [],
  );
  const note =
    blocks.length === 0 && 'No sentence in the sources on this topic answers the question directly.';
  const caution =
    unmentioned.length > 0 &&
    unmentioned.length <= MOST_UNMENTIONED &&
    `The sources on this topic do not mention “${unmentioned.join('”, “')}”.`;
  return { blocks, note: joinPresent(' ', [note, caution]) };
}

/** When safety is asked about, or the drug in general, or something that its label speaks of. */
function opensWithWarning(topic: Topic, label: Reading): boolean {
  if (topic.aspects.size > 0) return topic.aspects.has('safety');
  return otherSubjects(topic).length === 0 || answersInLabel(topic, label).length > 0;
}

/** For each of the first few sources that answer the question, the sentences that do. */
function directAnswers({ topic, readings }: Material, { labelAnswers }: { labelAnswers: boolean }): Line[][] {
  const inPeople = readings.filter(({ source }) => !isOfAnimals(source.snapshot.facts));
  const isClinical = topic.drugs.length > 0 || topic.aspects.has('safety') || topic.aspects.has('benefit');
  const answers = (isClinical && inPeople.length > 0 ? inPeople : readings).map((reading) =>
    answersIn(topic, reading),
  );
  const best = answers
    .flat()
    .reduce((most, { directness }) => Math.max(most, directness), Number(labelAnswers));
  return answers
    .map((scored) =>
      scored.filter(({ directness }) => directness >= LEAST_DIRECT * best).map(({ line }) => line),
    )
    .filter((lines) => lines.length > 0)
    .slice(0, MOST_SOURCES);
}

/** The authors' own verdict first, then their results. A title supplies, at a discount, what a sentence leaves out. */
function answersIn(topic: Topic, reading: Reading): { line: Line; directness: number }[] {
  const lines =
    reading.genre === 'study'
      ? [...conclusionsOf(topic, reading), ...resultsOf(topic, reading)]
      : recordAnswers(topic, reading);
  const implied = new Set(topic.implied);
  const answers = lines
    .filter(({ text }) => !CALL_FOR_RESEARCH.test(text))
    .map((line) => {
      const own = coverage(topic, line.ideas) > 0 ? coverage(topic, line.ideas, implied) : 0;
      const titled = coverage(topic, line.ideas, implied, reading.titleIdeas);
      const discount =
        isRegisterEntry(reading) || (line.move === 'conclusion' && isFullText(reading)) ? 0.2 : 0.6;
      const covered = titled - discount * (titled - own);
      return { line, directness: speaksTo(topic.aspects, line.text) ? covered : covered / 2 };
    });
  return bestFirst(answers, ({ line, directness }) =>
    line.move === 'conclusion' || isRegisterEntry(reading) ? 1 : directness,
  );
}

/** A planned trial or a count of reports answers nothing, and an approval only a question about approval. */
function recordAnswers(topic: Topic, reading: Reading): Line[] {
  const { kind } = reading.source.snapshot;
  if (kind === 'regulatory' && !topic.aspects.has('regulation')) return [];
  return matchesOf(topic, reading).filter(
    (line) => isProse(line) && (kind !== 'trial' || FIGURE.test(line.text)),
  );
}
