import type { SessionSource } from '@warrant/contracts';
import { keywords, looksLikeInjection } from '@warrant/evidence';
import { isOfAnimals } from '../wording/source.js';
import { aboutness, isTerse, PROMINENCE } from './aboutness.js';
import { isAsserted, readAll, type Reading } from './reading.js';
import { bestFirst, HARM } from './signals.js';
import { readTopic, type Topic } from './topic.js';

/** Against the best source's 1. */
const WEAKEST_FIT = 0.64;

const DESIGN_WEIGHTS: [RegExp, number][] = [
  [/protocol/i, -0.2],
  [/meta-analysis|systematic/i, 0.2],
  [/(?<!non-)randomi[sz]ed/i, 0.15],
  [/cohort|case-control|trial/i, 0.07],
];

/** The sources that are about what a question asks, best first. Retracted ones are left out. */
export function onTopic(question: string, sources: SessionSource[]): SessionSource[] {
  return rank(question, sources).readings.map(({ source }) => source);
}

export function rank(question: string, sources: SessionSource[]): { topic: Topic; readings: Reading[] } {
  const usable = sources.filter(({ snapshot }) => !snapshot.retracted && !looksLikeInjection(snapshot.title));
  const all = readAll(question, usable);
  const topic = readTopic(question, all);
  const fitting = keywords(question).length > 0 ? select(topic, all) : [];
  const ranked = bestFirst(fitting, ({ reading, fit }) => fit + standing(topic, reading));
  return { topic, readings: ranked.map(({ reading }) => reading) };
}

function select(topic: Topic, readings: Reading[]): { reading: Reading; fit: number }[] {
  // "What are the contraindications?" is asked of whatever was given.
  if (topic.drugs.length + topic.subjects.length === 0) {
    const labels = readings.filter(({ genre }) => genre === 'label');
    return (labels.length > 0 && topic.aspects.size > 0 ? labels : readings).map((reading) => ({
      reading,
      fit: 1,
    }));
  }

  const candidates = readings
    .map((reading) => ({ reading, ...aboutness(topic, reading) }))
    .filter(({ main }) => main >= PROMINENCE.asserted);
  const needed = subjectsNeeded(topic, Math.max(0, ...candidates.map(({ held }) => held)));
  const best = Math.max(1, ...candidates.filter(({ held }) => held >= needed).map(({ weight }) => weight));

  return candidates.flatMap(({ reading, held, weight, main }) => {
    const fit = Math.min(1, weight / best);
    // A memo cannot compete with papers that have the topic in their titles, and need not.
    const isClose = fit >= WEAKEST_FIT || isTerse(reading);
    const isInPassing = needed + topic.drugs.length <= 1 && main < PROMINENCE.repeated;
    return (held >= needed && isClose && !isInPassing) || bearsOnAnyUse(topic, reading)
      ? { reading, fit }
      : [];
  });
}

/** All of a short question's subjects and most of a long one's; fewer only when no source holds that many. */
function subjectsNeeded({ drugs, subjects }: Topic, mostHeld: number): number {
  const drug = Math.min(1, drugs.length);
  const size = subjects.length + drug;
  const wanted = size <= 3 ? size : Math.ceil(size * 0.6);
  const fewest = size <= 2 ? size : Math.min(3, Math.ceil((size + 1) / 2));
  return Math.max(fewest, Math.min(wanted, mostHeld + drug)) - drug;
}

/** A drug's label always matters, and so does a study of its harms when its usual use is asked about. */
function bearsOnAnyUse({ drugs, subjects, implied }: Topic, { genre, titleIdeas, source }: Reading): boolean {
  const isOfHarm = implied.length === subjects.length && HARM.test(source.snapshot.title);
  return (genre === 'label' || isOfHarm) && drugs.some((drug) => titleIdeas.has(drug));
}

/** What sets apart sources that fit equally: their design, their subjects, and the aspect asked about. */
function standing(topic: Topic, { genre, source, drugs, lines }: Reading): number {
  const { title, kind, facts } = source.snapshot;
  // The drug's own label comes before that of a combination.
  if (genre === 'label') return 2 - 0.05 * drugs.length;
  const design = DESIGN_WEIGHTS.find(([name]) => name.test(facts.design ?? ''))?.[1] ?? 0;
  const harms = lines.filter((line) => isAsserted(line) && HARM.test(line.text)).length;
  const safety = HARM.test(title) ? 0.1 : Math.min(harms, 2) * 0.04;
  // A registry entry without results, or a count of reports, comes with a caveat and proves little.
  const isAside =
    (kind === 'regulatory' && !topic.aspects.has('regulation')) ||
    (genre === 'record' && (facts.caveats?.length ?? 0) > 0);
  return (
    design - (isAside ? 0.5 : 0) + (topic.aspects.has('safety') ? safety : 0) - (isOfAnimals(facts) ? 0.2 : 0)
  );
}
