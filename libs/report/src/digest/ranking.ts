import type { SessionSource } from '@warrant/contracts';
import { keywords, looksLikeInjection } from '@warrant/evidence';
import { labelledNames } from './label-parts.js';
import { read, type Line, type Reading } from './reading.js';
import { bestFirst, HARM } from './signals.js';
import { coverage, readTopic, type Topic } from './topic.js';

export interface RankedReading extends Reading {
  /** How fully the source is about the topic, against the best source's 1. */
  fit: number;
}

/** How much a text is about one idea. */
const PROMINENCE = { title: 1, repeated: 0.7, mentioned: 0.35 };

/** Ideas count together only within this many sentences, since a long text holds every word somewhere. */
const WINDOW = 24;

const WEAKEST_FIT = 0.6;

const DESIGN_WEIGHTS: [RegExp, number][] = [
  [/protocol/i, -0.2],
  [/meta-analysis|systematic/i, 0.25],
  [/^randomi[sz]ed/i, 0.2],
  [/cohort|case-control|trial/i, 0.1],
];

/** The sources that are about what a question asks, best first. Retracted ones are left out. */
export function onTopic(question: string, sources: SessionSource[]): SessionSource[] {
  return rank(question, sources).readings.map(({ source }) => source);
}

export function rank(
  question: string,
  sources: SessionSource[],
): { topic: Topic; readings: RankedReading[] } {
  const usable = sources.filter(({ snapshot }) => !snapshot.retracted && !looksLikeInjection(snapshot.title));
  const borrowed = [question, ...definitionsOf(question, usable)];
  const all = usable.map((source) => read(source, borrowed));
  const topic = readTopic(question, all);
  const focusIsKnown = all.some(({ titleIdeas, lines }) =>
    topic.focus.some((idea) => titleIdeas.has(idea) || lines.some(({ ideas }) => ideas.has(idea))),
  );
  const hasFocus = topic.focus.length === 0 || topic.drugs.length > 0 || focusIsKnown;
  const readings = hasFocus && keywords(question).length > 0 ? select(topic, all) : [];
  return { topic, readings: bestFirst(readings, (reading) => reading.fit + standing(topic, reading)) };
}

/** Where any source spells out an abbreviation that the question uses. */
function definitionsOf(question: string, sources: SessionSource[]): string[] {
  const abbreviations = [...new Set(question.match(/\b[A-Z]{2,8}(?=s?\b)/g))].slice(0, 10);
  return abbreviations.flatMap((short) => {
    const text = sources.find(({ snapshot }) => snapshot.text.includes(`(${short})`))?.snapshot.text ?? '';
    const end = text.indexOf(`(${short})`) + short.length + 2;
    return text.slice(Math.max(0, end - 100), end);
  });
}

function select(topic: Topic, readings: Reading[]): RankedReading[] {
  const measured = readings.map((reading) => ({ reading, ...measure(topic, reading) }));
  const aboutTheDrug = measured.filter(({ drug }) => topic.drugs.length === 0 || drug >= PROMINENCE.repeated);
  const needed = subjectsNeeded(topic, Math.max(0, ...aboutTheDrug.map(({ held }) => held)));
  const best = Math.max(0, ...aboutTheDrug.filter(({ held }) => held >= needed).map(({ weight }) => weight));
  const floor = Math.max(PROMINENCE.repeated, needed * 0.5);

  return aboutTheDrug.flatMap(({ reading, held, weight }) => {
    if (topic.drugs.length + topic.subjects.length === 0) return { ...reading, fit: 1 };
    const fit = Math.min(1, weight / Math.max(best, floor));
    const isAbout = held >= needed && weight >= floor && fit >= WEAKEST_FIT;
    return isAbout || bearsOnAnyUse(topic, reading) ? { ...reading, fit } : [];
  });
}

/** All of a short question's subjects and most of a long one's; fewer only when no source holds that many. */
function subjectsNeeded({ drugs, subjects }: Topic, mostHeld: number): number {
  const drug = Math.min(1, drugs.length);
  const size = subjects.length + drug;
  const wanted = size <= 3 ? size : Math.ceil(size * 0.7);
  const fewest = size <= 2 ? size : Math.min(4, Math.ceil((size + 1) / 2));
  return Math.max(fewest, Math.min(wanted, mostHeld + drug)) - drug;
}

/** A drug's label, and a study of its harms, matter whatever the drug is taken for. */
function bearsOnAnyUse({ drugs, aspects }: Topic, { genre, titleIdeas, source }: Reading): boolean {
  const isOfHarm = aspects.has('safety') && HARM.test(source.snapshot.title);
  return (genre === 'label' || isOfHarm) && drugs.some((drug) => titleIdeas.has(drug));
}

function measure(topic: Topic, reading: Reading): { drug: number; held: number; weight: number } {
  const windows = windowsOf(reading).map((lines) => {
    const prominence = (idea: string): number => {
      if (reading.titleIdeas.has(idea)) return PROMINENCE.title;
      const mentions = lines.filter(({ ideas }) => ideas.has(idea)).length;
      const isRepeated = mentions >= (lines.length > 4 ? 2 : 1);
      return isRepeated ? PROMINENCE.repeated : mentions * PROMINENCE.mentioned;
    };
    const drugs = topic.drugs.map((drug) => (isLabelOfAnother(reading, drug) ? 0 : prominence(drug)));
    const subjects = topic.subjects.map(prominence).filter((value) => value > 0);
    const weight = [...drugs, ...subjects].reduce((sum, value) => sum + value, 0);
    return { drug: Math.max(0, ...drugs), held: subjects.length, weight };
  });
  return bestFirst(windows, ({ weight }) => weight)[0] ?? { drug: 0, held: 0, weight: 0 };

  function windowsOf({ genre, lines }: Reading): Line[][] {
    if (genre === 'label' && topic.drugs.length === 0) {
      const asksForTreatment = topic.aspects.size > 0;
      return [
        lines.filter(({ part }) => part === 'Boxed warning' || (asksForTreatment && part === 'Indications')),
      ];
    }
    const step = WINDOW / 2;
    return Array.from({ length: Math.max(1, Math.ceil(lines.length / step) - 1) }, (_, index) =>
      lines.slice(index * step, index * step + WINDOW),
    );
  }
}

/** A label names many drugs that it is not about. */
const isLabelOfAnother = ({ genre, titleIdeas }: Reading, drug: string): boolean =>
  genre === 'label' && !titleIdeas.has(drug);

/** What sets apart sources that fit equally: their design, their subjects, and the aspect asked about. */
function standing(topic: Topic, { genre, source, lines, titleIdeas }: Reading): number {
  const { title, facts } = source.snapshot;
  if (genre === 'label') return 0.5 - 0.05 * labelledNames(title).length;
  const design = DESIGN_WEIGHTS.find(([name]) => name.test(facts.design ?? ''))?.[1] ?? 0;
  const isAnimal = facts.species !== undefined && !/human/i.test(facts.species.replace('non-human', ''));
  const size = Math.log10(facts.sample_size ?? 1) / 100;
  const harms = lines.filter(({ text, move }) => move !== 'background' && HARM.test(text)).length;
  const safety = topic.aspects.has('safety') ? (HARM.test(title) ? 0.15 : Math.min(harms, 2) * 0.05) : 0;
  return design + size + safety + 0.1 * coverage(topic, titleIdeas) - (isAnimal ? 0.1 : 0);
}
