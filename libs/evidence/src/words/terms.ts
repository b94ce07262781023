import { stemmer } from 'stemmer';
import { wordList } from '../pattern.js';
import { fold } from './plain-text.js';

export const STOP_WORDS = new Set(
  wordList(`
    a about after also am among an and any are as at be because been before being between both but by can
    could did do does doing during each for from further had has have having he her here hers him his how
    i if in into is it its itself may me might more most must my no nor not of on once only or other our
    ours own s same shall she should so some such than that the their theirs them themselves then there these
    they this those through to too until very was we were what when where whether which while who whom whose
    why will with would you your`),
);

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+/gu;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
const LONGEST_TERM = 64;
const REMEMBERED_STEMS = 100_000;

const stems = new Map<string, string>();

/** The words of a text as search indexes them: folded, without stop words, and stemmed. */
export const terms = (text: string): string[] => termsOf(text, /[a-z\d]+/g);

/** Gives those of a text's terms that are wanted. It is several times quicker, as it stems only words that begin like one. */
export function termFinder(wanted: string[]): (text: string) => string[] {
  // Stemming alters a term's last two letters at most, and spelling nothing in its first four but "ae" and "oe".
  const beginnings = wanted.map((term) =>
    term.slice(0, Math.min(4, Math.max(1, term.length - 2))).replaceAll('e', '[ao]?e'),
  );
  const likelyWord = new RegExp(`(?<![a-z\\d])(?:${beginnings.join('|')})[a-z\\d]*`, 'g');
  return (text) => termsOf(text, likelyWord).filter((term) => wanted.includes(term));
}

function termsOf(text: string, asciiWord: RegExp): string[] {
  const words = /[^ -~\n]/.test(text)
    ? fold(text).replace(UNSPACED_SCRIPT, characterPairs).match(WORD)
    : text.toLowerCase().match(asciiWord);
  return (words ?? []).filter((word) => word.length <= LONGEST_TERM && !STOP_WORDS.has(word)).map(stem);
}

/** Scripts without spaces show no word ends, so each pair of characters stands in for a word. */
function characterPairs(run: string): string {
  const characters = Array.from(run);
  const pairs = characters.slice(1).map((character, index) => `${characters[index] ?? ''}${character}`);
  return ` ${pairs.join(' ') || run} `;
}

function stem(word: string): string {
  let stemmed = stems.get(word);
  if (stemmed === undefined) {
    if (stems.size >= REMEMBERED_STEMS) stems.clear();
    // A slice of a text would keep the whole of it in memory.
    const own = structuredClone(word);
    stemmed = stemmer(americanSpelling(own));
    stems.set(own, stemmed);
  }
  return stemmed;
}

/** Only agreement matters: a word that this misspells is misspelt alike in query and text. */
function americanSpelling(word: string): string {
  if (word.length < 6) return word;
  return word
    .replace(/[ao]e(?=[a-z]{2})|(?<=rrh|pn)oe/g, 'e')
    .replace(/(?<=[a-z]{3})our(?=s?$|al|ed|abl)/, 'or')
    .replace(/(?<=[a-z]{4})is(?=e[sd]?$|ing$|ation)/, 'iz');
}
