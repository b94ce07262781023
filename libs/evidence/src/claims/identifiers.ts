import { anyOf, pattern } from '../pattern.js';
import { fold, spacedWords } from '../words/plain-text.js';
import { STOP_WORDS } from '../words/terms.js';
import { KIND } from './number-words.js';

/** Something a claim names that must be found, letter for letter, in its evidence. */
export interface Identifier {
  kind: 'address' | 'name' | 'author' | 'quotation';
  isIn: (text: string) => boolean;
  /** Whether these texts have what may be another spelling of it, which only the judge can know. */
  mayBeIn?: (texts: string[]) => boolean;
}

const ADDRESS = /\b(?:https?:\/\/|www\.|10\.\d{4,9}\/)[^\s<>"]*[^\s<>".,;:)\]]/gi;
const PMID = /\b(?:PMID|PubMed ID):? ?(\d+)/gi;
const QUOTATION = /"([^"]{2,})"|“([^“”]{2,})”|(?<![\p{L}\p{N}])['‘]([^'‘’]{8,300})['’](?![\p{L}\p{N}])/gu;
const AUTHOR = /(\p{Lu}[\p{L}'’-]{1,40})(?: \p{Lu}{1,2})?,? (?:et al\b|and (?:colleagues|co-?workers)\b)/gu;
const AUTHOR_AND_YEAR =
  /(?<![\p{L}-])(\p{Lu}\p{Ll}{1,30})(?:, | \(| )(?:19|20)\d\d(?=[),;:]| [a-z]{2,}ed\b| found\b)/gu;
const BEFORE_A_YEAR = pattern`^${anyOf(`since around late early mid version published updated revised approved
  january february march april june july august september october november december`)}$`;
/** Letters run into digits ("p53", "3T3", "NCT01234567"), or an abbreviation hyphenated to them ("IL-6"). */
const NAME =
  /(?<![\p{L}\p{N}])(?:\p{L}+\p{N}|\d{1,2}\p{Lu}\d|(?:\p{L}{1,20}\p{Lu}\p{L}{0,20}|\p{Lu})[-‐‑]\p{N}(?![\d.]*[ -]?(?:%|mg|year|month|week|day)))[\p{L}\p{N}]*(?:\.\d[\p{L}\p{N}]*)?/gu;
const NOT_A_NAME = new RegExp(`^(?:[ck]?m[23²³]|x\\d+|${KIND}-?\\d\\w?)$`, 'i');

const GREEK: Record<string, string> = {
  α: 'alpha',
  β: 'beta',
  γ: 'gamma',
  δ: 'delta',
  ε: 'epsilon',
  κ: 'kappa',
};
const GREEK_NAME = anyOf(Object.values(GREEK).join(' '));
const MOST_PIECES = 20;
/** A gene, protein or histone mark. Registry ids and compound codes have more digits, and trials' names a hyphen. */
const SYMBOL = /^([a-z]{1,8}(?:\d{1,2}[a-z]{1,2}){0,2})(\d{1,2})$/;
/** The 4 of "OCT3/4". */
const ALTERNATIVE = /^\/(\d{1,2})\b/;

/** A claim's identifiers, and its text without those whose digits are not numbers. */
export function identifiersIn(text: string): { identifiers: Identifier[]; rest: string } {
  const identifiers: Identifier[] = [];
  for (const [quotation] of text.matchAll(QUOTATION)) {
    for (const part of quotation.split(/…|\.\.\./)) identifiers.push(phrase('quotation', part));
  }
  for (const [, family = ''] of text.matchAll(AUTHOR)) identifiers.push(phrase('author', family));

  for (const [, family = ''] of text.matchAll(AUTHOR_AND_YEAR)) {
    if (!BEFORE_A_YEAR.test(family) && !STOP_WORDS.has(fold(family)))
      identifiers.push(phrase('author', family));
  }

  const take = (identifier: Identifier) => {
    identifiers.push(identifier);
    return 'name';
  };
  const rest = text
    .replace(ADDRESS, (address) =>
      take(phrase('address', address.replace(/^https?:\/\/(?:(?:dx\.)?doi\.org\/)?/i, ''))),
    )
    .replace(PMID, (_, digits: string) => take(phrase('address', digits)))
    .replace(NAME, (written, at: number, whole: string) => {
      const alternative = ALTERNATIVE.exec(whole.slice(at + written.length))?.[1];
      return NOT_A_NAME.test(written)
        ? written
        : take({ ...name(written), mayBeIn: variantOf(written, alternative) });
    });
  return { identifiers, rest };
}

function phrase(kind: Identifier['kind'], written: string): Identifier {
  const wanted = spacedWords(written);
  return { kind, isIn: (text) => spacedWords(text).includes(wanted) };
}

/** "IL-6" is also "IL6" and "IL 6", but not "IL-60"; "SREBP2" is also the words that it abbreviates. */
function name(written: string): Identifier {
  const pieces = (spellGreek(written).match(/\p{L}+|\p{N}+/gu) ?? []).slice(0, MOST_PIECES);
  const [letters = '', digits = ''] = pieces;
  // One letter may come first, for a species or a modification: "hCD4", "pS6".
  const start = /^\d/.test(letters) ? '(?<!\\d)' : `(?:(?<![a-z]{2})|(?<=${GREEK_NAME})|(?=${GREEK_NAME}))`;
  const spellings = [start + pieces.join(`[ ‐‑–(.)-]{0,2}${GREEK_NAME}?`)];
  if (pieces.length === 2 && /^[a-z]{2,8}$/.test(letters)) {
    spellings.push(`\\b${Array.from(letters).join('[a-z]{2,20}[ -]')}[a-z]{0,20}[ -]?${digits}`);
  }
  const spelling = new RegExp(`(?:${spellings.join('|')})(?!\\d)`);
  return { kind: 'name', isIn: (text) => spelling.test(spellGreek(text)) };
}

/**
 * Genes go by many spellings: "KRT17" is "K17", "Dscam1" is "Dscam". So a symbol is left to the judge if the
 * evidence has its letters alone, or its initial with its number, unless it has those letters with another number.
 */
function variantOf(written: string, alternative?: string): Identifier['mayBeIn'] {
  const [, letters, number] = SYMBOL.exec(fold(written)) ?? [];
  if (!letters || !number) return undefined;
  const own = `(?:${number}|${alternative ?? number})(?!\\d)`;
  const rival = new RegExp(`\\b${letters}[ -]?(?!${own})\\d`);
  const bare = letters.length > 2 ? `|\\b${letters}\\b` : '';
  const variant = new RegExp(`\\b${letters.charAt(0)}[a-z]{0,8}-?${own}${bare}`);
  return (texts) => {
    const text = spellGreek(texts.join('\n'));
    return variant.test(text) && !rival.test(text);
  };
}

function spellGreek(text: string): string {
  return fold(text).replace(/[α-ω]/g, (letter) => GREEK[letter] ?? letter);
}
