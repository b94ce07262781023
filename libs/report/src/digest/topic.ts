import { drugNames, subjectWords } from '@warrant/evidence';
import { aspectsOf, type Aspect } from './aspects.js';
import type { Reading } from './reading.js';
import { bestFirst } from './signals.js';
import { ideasIn, joinLettered } from './vocabulary.js';

/** A question, as the ideas that a source must hold and the aspects of them that are asked about. */
export interface Topic {
  drugs: string[];
  /** Every other thing asked about: a condition, a population, an outcome, a molecule. */
  subjects: string[];
  /** The drugs, or else the first thing that the question names. A source must be about one of these. */
  main: string[];
  /** The subjects that a drug's label says it is for, which a sentence on the drug need not repeat. */
  implied: string[];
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
    summarise summarize finding conclusion history timeline attachment recommended starting start maximum
    remember ago cannot regularly chance odds likelihood stop avoid
    positive negative correlation correlated significant significantly greatly estimated approximately participant program
    fda ema eu authorised authorisation licensed`),
);

/** The place where a question puts the thing that it is about: "Is X safe?", "the effects of X". */
const BEFORE_FOCUS =
  /^(?:is|are|does|do|can|how (?:\w+ )?(?:is|are|does|do)) |\b(?:safety|efficacy|effectiveness|effects?|harms|risks|benefits|role|use|known|know) (?:of|about) /i;

/** An indication may name these, but a question that does is asking about them in particular. */
const AGE_GROUPS = new Set(ideasIn('children adolescents infants elderly'));

const LONGEST_NAME = 3;

/** In subjects. */
const SHORT_QUESTION = 4;
const MOST_SUBJECTS = 30;

export function readTopic(question: string, readings: Reading[]): Topic {
  const labels = readings.filter(({ genre }) => genre === 'label');
  const known = new Set([...ideasIn(drugNames(question).join(' ')), ...labels.flatMap(({ drugs }) => drugs)]);
  const drugs = subjectsOf(question)
    .filter((idea) => known.has(idea))
    .slice(0, MOST_SUBJECTS);
  const asking = askingPart(question);
  const subjects = subjectsOf(asking)
    .filter((idea) => !drugs.includes(idea))
    .slice(0, MOST_SUBJECTS);

  const indications = labels
    .filter(({ titleIdeas }) => drugs.some((drug) => titleIdeas.has(drug)))
    .flatMap(({ lines }) => lines.find(({ part }) => part === 'Indications') ?? []);
  return {
    drugs,
    subjects,
    main: drugs.length > 0 ? drugs : mainSubject(asking, subjects, readings),
    implied: subjects.filter(
      (idea) => !AGE_GROUPS.has(idea) && indications.some(({ ideas }) => ideas.has(idea)),
    ),
    aspects: aspectsOf(question),
  };
}

/** The share of the topic that some texts cover between them, from 0 to 1. */
export function coverage({ drugs, subjects }: Topic, ...texts: Set<string>[]): number {
  const wanted = [...drugs, ...subjects];
  const held = wanted.filter((idea) => texts.some((ideas) => ideas.has(idea)));
  return wanted.length === 0 ? 1 : held.length / wanted.length;
}

/** What is asked about beyond the main subject and a drug's usual use: "pregnancy", "fractures". */
export const otherSubjects = ({ subjects, main, implied }: Topic): string[] =>
  subjects.filter((idea) => !main.includes(idea) && !implied.includes(idea));

/** The words of a question, as typed, for the things that none of some sources mentions. */
export function unmentioned(question: string, { drugs, subjects }: Topic, readings: Reading[]): string[] {
  const missing = [...drugs, ...subjects].filter(
    (idea) => !readings.some((reading) => mentions(reading, idea)),
  );
  return subjectWords(question).filter((word) => ideasIn(word).some((idea) => missing.includes(idea)));
}

const mentions = ({ titleIdeas, lines }: Reading, idea: string): boolean =>
  titleIdeas.has(idea) || lines.some(({ ideas }) => ideas.has(idea));

function subjectsOf(text: string): string[] {
  const subjects = new Set(ideasIn(subjectWords(joinLettered(text)).join(' ')));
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

/**
 * The most telling word of the first name: "replacement" in "hormone replacement". A word that no source holds
 * is taken for chatter, unless it stands where the focus goes: then it is most likely an unknown drug.
 */
function mainSubject(asking: string, subjects: string[], readings: Reading[]): string[] {
  const holders = (idea: string): number => readings.filter((reading) => mentions(reading, idea)).length;
  const isHeld = (idea: string): boolean => holders(idea) > 0;
  const opening = BEFORE_FOCUS.exec(asking);
  const [focus] = opening ? namesIn(asking.slice(opening.index + opening[0].length), subjects) : [];
  // A long sentence runs names and verbs together, so its first name may be no name at all.
  const isLong = subjects.length > SHORT_QUESTION;
  if (isLong && !focus) return subjects;
  const name = focus ?? namesIn(asking, subjects).find((ideas) => ideas.some(isHeld)) ?? subjects;
  const held = name.filter(isHeld).slice(0, LONGEST_NAME);
  if (held.length === 0) return name;
  return isLong ? held : bestFirst(held, (idea) => -holders(idea)).slice(0, 1);
}

/** The runs of neighbouring subjects: "compression stockings", then "DVT", then "stroke". */
function namesIn(text: string, subjects: string[]): string[][] {
  const wanted = new Set(subjects);
  const names: string[][] = [[]];
  for (const word of joinLettered(text).split(/ |(?=[,;?])/)) {
    const ideas = ideasIn(word).filter((idea) => wanted.has(idea));
    if (ideas.length > 0) names.at(-1)?.push(...ideas);
    else names.push([]);
  }
  return names.filter((name) => name.length > 0);
}
