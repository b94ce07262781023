import type { SessionSource } from '@warrant/contracts';
import { regionOf, type Region } from '@warrant/evidence';
import { isLabel } from './label-parts.js';
import { rank } from './ranking.js';
import type { Reading } from './reading.js';
import type { Topic } from './topic.js';

const MOST_UNNAMED_LABELS = 3;

const isEuropean = ({ source }: Reading): boolean => regionOf(source.snapshot) === 'EU';

const isFor = ({ drugs }: Topic, { titleIdeas }: Reading): boolean =>
  drugs.length === 0 || drugs.some((drug) => titleIdeas.has(drug));

/** Of readings that are ranked, one label for each drug on each side of the Atlantic, since regulators differ. */
export function labelsFor(topic: Topic, readings: Reading[]): Reading[] {
  const labels = readings.filter(({ genre }) => genre === 'label');
  const [best] = labels;
  if (!best) return [];
  const abroad = labels.filter((label) => isEuropean(label) !== isEuropean(best));
  return [
    labels.filter((label) => !abroad.includes(label)),
    abroad.filter((label) => isFor(topic, label)),
  ].flatMap((side) => oneEach(topic, side));
}

/** The labels that a digest would quote for the drugs of a question. One that only mentions them is not theirs. */
export function labelsOn(
  question: string,
  sources: SessionSource[],
): { source: SessionSource; region?: Region }[] {
  const { topic, readings } = rank(
    question,
    sources.filter(({ snapshot }) => isLabel(snapshot)),
  );
  return labelsFor(topic, readings)
    .filter((label) => isFor(topic, label))
    .map(({ source }) => ({ source, region: regionOf(source.snapshot) }));
}

/** Every maker of a drug files a label of its own, and they say much the same. */
function oneEach({ drugs }: Topic, labels: Reading[]): Reading[] {
  const covered = new Set<string>();
  const distinct = labels.filter((reading) => {
    const names = drugs.length > 0 ? drugs.filter((drug) => reading.titleIdeas.has(drug)) : reading.drugs;
    const isNew = names.length === 0 || names.some((name) => !covered.has(name));
    for (const name of names) covered.add(name);
    return isNew;
  });
  return distinct.slice(0, drugs.length || MOST_UNNAMED_LABELS);
}

export const isSameLabel = (one: Reading, other: Reading): boolean =>
  one.source === other.source ||
  (other.drugs.length > 0 &&
    other.drugs.every((drug) => one.drugs.includes(drug)) &&
    isEuropean(one) === isEuropean(other));
