import { drugNames, subjectWords } from '@warrant/evidence';
import { labelledNames } from './label-parts.js';
import type { Reading } from './reading.js';
import { anyWord } from './signals.js';
import { ideasIn } from './vocabulary.js';

const ASPECTS = {
  safety:
    anyWord(`(?:un)?safe(?:ty|ly|r)? harm… adverse side[-_]effects? toxic… tolera… warnings? precautions?
    contraindicat… danger… complications? risks(?!_factors?) risk_profile`),
  benefit: anyWord('effective… efficac… benefit… works? helps? prevent… reduc… improv… treats?'),
  dosage: anyWord('dos(?:e|es|ed|ing|age) titrat… how_much'),
  interactions: anyWord('interact… concomitant… co-?administ…'),
  indications: anyWord('indicat(?:ed|ions?) (?:approved|used|licensed)_(?:for|to)'),
  mechanism: anyWord('mechanisms? pharmaco(?:logy|kinetic|dynamic)… how_does_[a-z]+_work half-life'),
};

export type Aspect = keyof typeof ASPECTS;

/** A question, as the ideas that a source must hold and the aspects of them that are asked about. */
export interface Topic {
  drugs: string[];
  /** Every other thing asked about: a condition, a population, an outcome, a molecule. */
  subjects: string[];
  /** The subjects in the place where a question puts its main one: "Is X safe?", "the effects of X". */
  focus: string[];
  aspects: Set<Aspect>;
}

/** Words of conversation and of cause and effect, which tell no topic from another. */
const INCIDENTAL = new Set(
  ideasIn(`
    hi hello hey team colleague manager boss meeting tomorrow today week next last morning monday tuesday wednesday
    thursday friday ask wonder wondering curious think thought heard hear read keep know knows knew understand need
    want get got give given take taking taken make put come go going look looking see find found try sure actually
    just still even ever often usually especially particularly mainly mostly bit lot little quick quickly thing
    someone anyone anybody worried worry prepare preparing slide presentation question answer point mean matter
    good bad well great important true real strong possible likely common serious major potential specific general
    lower raise decrease higher high low less greater change lead contribute promote induce regulate influence
    play involved related protect against versus without within across around over under up out off per via
    dangerous harmful beneficial useful helpful unsafe safer toxic toxicity complication problem contraindicated
    indicated interact disease disorder condition supplement supplementation intake consumption level
    individual those one ones way kind sort including include whether either based following published
    summarise summarize finding conclusion history timeline attachment recommended starting start maximum`),
);

const FOCUS = new RegExp(
  String.raw`(?:^(?:is|are|does|do|can|how (?:\w+ )?(?:is|are|does|do))|\b(?:safety|efficacy|effectiveness|effects?|harms|risks|benefits|role|use|known|know) (?:of|about))` +
    String.raw` ((?:[\p{L}\p{N}-]+ ?){1,3})`,
  'giu',
);

export function readTopic(question: string, readings: Reading[]): Topic {
  const labelled = new Set(
    readings.flatMap(({ genre, source }) => (genre === 'label' ? labelledNames(source.snapshot.title) : [])),
  );
  const named = new Set(ideasIn(drugNames(question).join(' ')));
  const drugs = subjectsOf(question).filter((idea) => named.has(idea) || labelled.has(idea));

  const asking = askingPart(question);
  const subjects = subjectsOf(asking).filter((idea) => !drugs.includes(idea));
  const focus = [...asking.matchAll(FOCUS)]
    .map(([, words = '']) => leadingSubjects(words))
    .find((ideas) => ideas.length > 0);
  const aspects = (Object.keys(ASPECTS) as Aspect[]).filter((aspect) => ASPECTS[aspect].test(question));
  return { drugs, subjects, focus: focus ?? [], aspects: new Set(aspects) };
}

/** The share of the topic that some ideas cover, from 0 to 1. */
export function coverage({ drugs, subjects }: Topic, ideas: Set<string>): number {
  const wanted = [...drugs, ...subjects];
  return wanted.length === 0 ? 1 : wanted.filter((idea) => ideas.has(idea)).length / wanted.length;
}

export const asksOnlyAboutSafety = ({ aspects }: Topic): boolean =>
  aspects.has('safety') && !aspects.has('benefit');

function subjectsOf(text: string): string[] {
  const subjects = new Set(ideasIn(subjectWords(text).join(' ')));
  return [...subjects].filter((idea) => !INCIDENTAL.has(idea));
}

/** In a message of several sentences, those that ask something, if they name what they ask about. */
function askingPart(question: string): string {
  const sentences = question
    .replace(/\s+/g, ' ')
    .trim()
    .split(/(?<=[.?!]) (?=\p{Lu})/u);
  const asking = sentences.filter((sentence) => sentence.endsWith('?')).join(' ');
  return subjectsOf(asking).length >= 2 ? asking : sentences.join(' ');
}

function leadingSubjects(phrase: string): string[] {
  const words = phrase.trim().split(' ');
  const end = words.findIndex((word) => subjectWords(word).length === 0);
  return subjectsOf(words.slice(0, end < 0 ? undefined : end).join(' '));
}
