import type { Evidence } from '../reading/citations.js';
import { drugNames } from '../words/drug-names.js';
import { sentencesByTerm } from '../words/source-terms.js';
import { terms } from '../words/terms.js';
import type { Grounds } from './grounds.js';

/** Words that any medical statement might use, so that sharing them shows nothing. */
const COMMONPLACE = new Set(
  terms(`patient people study trial result show found find report suggest evidence data effect use associated
    significant significantly compared group treatment increase decrease reduce higher lower risk rate level
    author label state say according source paper all one less likely lead cause`),
);
/** Stems that start alike mostly are alike: "thrombosis" and "thrombotic". */
const ROOT_LENGTH = 5;

export function substanceOf(text: string): string[] {
  return [...new Set(terms(text))].filter((term) => !COMMONPLACE.has(term) && /\p{L}./u.test(term));
}

const rootOf = (term: string) => term.slice(0, ROOT_LENGTH);
const rootsOf = (texts: string[]) => new Set(texts.flatMap(terms).map(rootOf));

/** Whether a claim is about what it cites. Whether it is true of it is for the judge. */
export function isRelated(text: string, grounds: Grounds): boolean {
  const cited = rootsOf(grounds.texts);
  const isInSource = (term: string) => grounds.sources.some(({ snapshot }) => sentencesByTerm(snapshot).has(term));
  const groundTerms = new Set(grounds.texts.flatMap(terms));
  if (!drugNames(text).flatMap(terms).every((drug) => groundTerms.has(drug) || isInSource(drug))) return false;
  return substanceOf(text).some((term) => cited.has(rootOf(term)));
}

/** How many words of substance a claim shares with a sentence that it does not cite. */
export function sharedSubstance(text: string, { sentence }: Evidence): number {
  const held = rootsOf([sentence.text]);
  return substanceOf(text).filter((term) => held.has(rootOf(term))).length;
}
