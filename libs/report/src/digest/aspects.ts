import type { LabelPart } from './label-parts.js';
import { anyWord, HARM } from './signals.js';

interface Signs {
  /** In a question. */
  asked: RegExp;
  /** In a sentence of a study. Absent where no wording tells. */
  answered?: RegExp;
  parts: LabelPart[];
}

const DOSE = anyWord('dos(?:e|es|ed|ing|age) titrat… how_much');
const REGULATION = anyWord(
  'approv(?:ed|als?) authori[sz](?:ed|ations?) regulatory licen[cs]ed recall(?:s|ed)? withdrawn refused',
);
const INTERACTION = anyWord('interact… concomitant… co-?administ…');

/** What can be asked about a thing. The narrowest come first, and so do their parts of a label. */
const ASPECTS = {
  dosage: { asked: DOSE, answered: DOSE, parts: ['Dosage'] },
  interactions: {
    asked: anyWord('interact…_with drug_interactions? interactions concomitant…'),
    answered: INTERACTION,
    parts: ['Drug interactions'],
  },
  indications: {
    asked: anyWord('indicat(?:ed|ions?) (?:approved|used|licensed)_(?:for|to)'),
    parts: ['Indications'],
  },
  regulation: { asked: REGULATION, answered: REGULATION, parts: ['Indications'] },
  mechanism: {
    asked: anyWord('mechanisms? pharmaco(?:logy|kinetic|dynamic)… how_does_[a-z]+_work half-life'),
    parts: ['Pharmacology'],
  },
  safety: {
    asked:
      anyWord(`(?:un)?safe(?:ty|ly|r)? harm… adverse side[-_]effects? toxic… tolera… warnings? precautions?
      contraindicat… danger… complications? risks risk_profile`),
    answered: HARM,
    parts: ['Warnings and precautions', 'Adverse reactions', 'Drug interactions'],
  },
  benefit: {
    asked: anyWord('effective… efficac… benefi… works? helps? prevent… reduc… improv… treats?'),
    parts: ['Indications', 'Clinical studies'],
  },
} satisfies Record<string, Signs>;

export type Aspect = keyof typeof ASPECTS;

const OVERVIEW: LabelPart[] = ['Indications', 'Warnings and precautions', 'Adverse reactions'];

const signsOf = (aspects: Set<Aspect>): Signs[] => [...aspects].map((aspect) => ASPECTS[aspect]);

export const aspectsOf = (question: string): Set<Aspect> =>
  new Set((Object.keys(ASPECTS) as Aspect[]).filter((aspect) => ASPECTS[aspect].asked.test(question)));

export const partsAsked = (aspects: Set<Aspect>): LabelPart[] =>
  aspects.size > 0 ? [...new Set(signsOf(aspects).flatMap(({ parts }) => parts))] : OVERVIEW;

/** False only where every aspect asked about has a wording of its own, and the text has none of them. */
export const speaksTo = (aspects: Set<Aspect>, text: string): boolean =>
  aspects.size === 0 || signsOf(aspects).some(({ answered }) => answered?.test(text) ?? true);
