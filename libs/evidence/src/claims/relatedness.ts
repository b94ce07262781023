import { anyOf, everywhere, pattern } from '../pattern.js';
import type { Evidence } from '../reading/citations.js';
import { isCitable, sentencesOf } from '../reading/sentences.js';
import { splitSentences } from '../reading/split-sentences.js';
import { drugNames } from '../words/drug-names.js';
import { sentencesByTerm } from '../words/source-terms.js';
import { terms } from '../words/terms.js';
import type { Grounds } from './grounds.js';

/** Words that any medical statement might use, so that sharing them or lacking them shows nothing. */
const COMMONPLACE = new Set(
  terms(`patient people individual study trial result show found find report suggest indicate evidence data
    effect use associated related significant significantly compared group treatment increase decrease reduce
    higher lower greater risk rate level write note describe conclude observe author label state say according source paper all one less likely lead
    cause important role play overall however therefore taken together appear seem remain without`),
);
/** Stems that start alike mostly are alike: "thrombosis" and "thrombotic". */
const ROOT_LENGTH = 5;
/** Lower lets more strays through; higher withholds true paraphrases. See docs/evidence-checks.md. */
const LEAST_SHARE_NEARBY = 0.3;
const NEARBY_SENTENCES = 15;
/** No paraphrase arrives at these by itself. */
const STRONG_WORDS = everywhere(
  pattern`\b${anyOf('cure[sd]? guarantee[sd]? miracle miraculous harmless retracted')}\b`,
);

/** "Anticancer" is about cancer. */
const PREFIX = /^(?:anti|non|over|under)(?=.{5})/;

const rootOf = (term: string) => term.replace(PREFIX, '').slice(0, ROOT_LENGTH);
const rootsOf = (texts: string[]) => new Set(texts.flatMap(terms).map(rootOf));

export function substanceOf(words: string[]): string[] {
  return [...new Set(words)].filter((term) => !COMMONPLACE.has(term) && /\p{L}./u.test(term));
}

/** Whether each sentence of a claim is about what the claim cites. Whether it is true is for the judge. */
export function isRelated(text: string, grounds: Grounds): boolean {
  const drugs = drugNames(text);
  const cited = rootsOf(grounds.texts);
  if (!assertionOf(text, drugs).some((term) => cited.has(rootOf(term)))) return false;
  if (!sourcesMention([...drugs, ...(text.match(STRONG_WORDS) ?? [])], grounds)) return false;

  const nearby = rootsOf([...grounds.texts, ...grounds.cited.flatMap(surroundings)]);
  return splitSentences(text).every((span) => {
    const substance = substanceOf(terms(text.slice(...span)));
    return (
      substance.filter((term) => nearby.has(rootOf(term))).length >= LEAST_SHARE_NEARBY * substance.length
    );
  });
}

/** What a claim says beyond naming its drug, which every sentence of that drug's label does too. */
function assertionOf(text: string, drugs: string[]): string[] {
  const substance = substanceOf(terms(text));
  const named = new Set(drugs.flatMap(terms));
  const said = substance.filter((term) => !named.has(term));
  return said.length > 1 ? said : substance;
}

function sourcesMention(words: string[], { texts, sources }: Grounds): boolean {
  const cited = new Set(texts.flatMap(terms));
  return words
    .flatMap(terms)
    .every((term) => cited.has(term) || sources.some(({ snapshot }) => sentencesByTerm(snapshot).has(term)));
}

function surroundings({ source, sentence: { number } }: Evidence): string[] {
  return sentencesOf(source.snapshot)
    .slice(Math.max(0, number - 1 - NEARBY_SENTENCES), number + NEARBY_SENTENCES)
    .filter(isCitable)
    .map(({ text }) => text);
}
