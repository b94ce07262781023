import { anyOf, everywhere, pattern, wordList } from '../pattern.js';
import { fold } from './plain-text.js';
import { STOP_WORDS, terms } from './terms.js';

const REQUEST_VERB = anyOf(`
  give tell show write prepare produce create draft compile provide run conduct perform do make find list
  summari[sz]e describe explain review research investigate analy[sz]e assess evaluate compare explore examine
  outline identify search look_(?:up|into|at|for) help_me need want would_like`);

const PRODUCT = anyOf(`
  report brief(?:ing)? summary overview review analysis assessment update digest research information`);

/** Words such as "review" or "report" are phrasing only where they stand as part of the request. */
const REQUEST_PHRASING = everywhere(pattern`
  (?:^|[.?!:;] |\b(?:please|you|i|we|to) )(?:please )?${REQUEST_VERB}\b(?!-)|
  \b(?:integrate|incorporate|cite|add) (?:(?:the|some|new|recent|latest) ){0,3}(?:papers|literature|studies|references|citations)\b|
  \b(?:(?:integrate|cite) them )?(?:in|into|to|for) (?:my|our|the|these) (?:attached )?(?:(?:thesis|dissertation|manuscript|chapters?)\b ?){1,2}|
  \bdeep[ -]?dive\b|\b(?:literature|evidence) (?:review|search|summary)\b|
  \b(?:${anyOf('brief short quick full detailed comprehensive thorough')} )?${PRODUCT} (?:of|on|about|into)\b|
  \b(?:is|are|'s) (?:currently |already )?known\b|\bwe know\b|\b(?:say|says|tell us) about\b`);

const FILLERS = new Set(
  wordList(`please us since regarding concerning versus vs compared everything anything something latest really
    currently like many much thanks tell`),
);

const ASPECTS = new Set(
  terms(`
    safety safe efficacy effective effectiveness effect risk benefit harm evidence patient people person
    treatment treat therapy use used using outcome result finding study trial research literature data paper
    clinical adverse complication event side reaction profile tolerability warning precaution contraindication interaction
    dose dosing dosage mechanism action role impact association associated relationship link cause prevent
    prevention prophylaxis reduce reduction increase improve affect work help management comparison difference
    better best worse current recent new key main known available long term short overall drug medicine
    medication label labelling regulatory approval approved status landscape market competitive pipeline
    guideline recommendation recommend option concern issue signal incidence prevalence rate adult population
    summary overview review report document file uploaded attached say show
    eu fda ema faers count history map competitor sponsor running phase primary`),
);

const TYPED_WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:(?:[-‐‑]|(?<=\d)\.(?=\d))[\p{L}\p{N}\p{M}]+)*/gu;

/** The content words of a question, as typed and in order, each once. */
export function keywords(question: string): string[] {
  const asked = question
    .replace(/\s+/g, ' ')
    .trim()
    .replaceAll('’', "'")
    .replace(REQUEST_PHRASING, ' ')
    .replace(/(?:\b\w{2,6}n't|'(?:s|d|m|re|ve|ll))\b/gi, '');
  const hasLowerCase = /\p{Ll}/u.test(asked);
  const found = new Map<string, string>();
  for (const { 0: word, index } of asked.matchAll(TYPED_WORD)) {
    const folded = fold(word);
    // Capitals tell "NO", "WHO" and "vitamin A" from the common words.
    const isName = hasLowerCase && index > 0 && word !== 'I' && /^[A-Z]+$/.test(word);
    const isContent = isName || !(STOP_WORDS.has(folded) || FILLERS.has(folded));
    if (isContent && !found.has(folded)) found.set(folded, word);
  }
  return [...found.values()];
}

/** The keywords that name the thing asked about, as opposed to what is asked about it. May be empty. */
export function subjectWords(question: string): string[] {
  return keywords(question).filter((word) => !isAspect(terms(word)));
}

function isAspect(stems: string[]): boolean {
  return stems.length > 0 && stems.every((stem) => ASPECTS.has(stem));
}
