import { fold, spacedWords } from '../words/plain-text.js';
import { KIND } from './number-words.js';

/** Something a claim names that must be found, letter for letter, in its evidence. */
export interface Identifier {
  kind: 'address' | 'name' | 'author' | 'quotation';
  isIn: (text: string) => boolean;
}

const ADDRESS = /\b(?:https?:\/\/|www\.|10\.\d{4,9}\/)[^\s<>"]*[^\s<>".,;:)\]]/gi;
const PMID = /\b(?:PMID|PubMed ID):? ?(\d+)/gi;
const QUOTATION = /"([^"]{2,})"|“([^“”]{2,})”|(?<![\p{L}\p{N}])['‘]([^'‘’]{8,300})['’](?![\p{L}\p{N}])/gu;
const AUTHOR = /(\p{Lu}[\p{L}'’-]{1,40})(?: \p{Lu}{1,2})?,? (?:et al\b|and (?:colleagues|co-?workers)\b)/gu;
/** Letters run into digits ("p53", "NCT01234567"), or an abbreviation hyphenated to them ("IL-6"). */
const NAME = /(?<![\p{L}\p{N}])(?:\p{L}+\p{N}|\p{L}*\p{Lu}\p{L}*[-‐‑]\p{N}(?![\d.]*[ -]?(?:%|mg|year|month|week|day)))[\p{L}\p{N}]*/gu;
const NOT_A_NAME = new RegExp(`^(?:[ck]?m[23²³]|x\\d+|${KIND}-?\\d\\w?)$`, 'i');

/** A claim's identifiers, and its text without those whose digits are not numbers. */
export function identifiersIn(text: string): { identifiers: Identifier[]; rest: string } {
  const identifiers: Identifier[] = [];
  for (const [quotation] of text.matchAll(QUOTATION)) {
    for (const part of quotation.split(/…|\.\.\./)) identifiers.push(phrase('quotation', part));
  }
  for (const [, family = ''] of text.matchAll(AUTHOR)) identifiers.push(phrase('author', family));

  const take = (identifier: Identifier) => {
    identifiers.push(identifier);
    return ' name ';
  };
  const rest = text
    .replace(ADDRESS, (address) => take(phrase('address', address.replace(/^https?:\/\/(?:(?:dx\.)?doi\.org\/)?/i, ''))))
    .replace(PMID, (_, digits: string) => take(phrase('address', digits)))
    .replace(NAME, (written) => (NOT_A_NAME.test(written) ? written : take(name(written))));
  return { identifiers, rest };
}

function phrase(kind: Identifier['kind'], written: string): Identifier {
  const wanted = spacedWords(written);
  return { kind, isIn: (text) => spacedWords(text).includes(wanted) };
}

/** "IL-6", "IL6" and "IL 6" are one name, and "IL-60" is another. */
function name(written: string): Identifier {
  const pieces = fold(written).match(/\p{L}+|\p{N}+/gu) ?? [];
  const spelling = new RegExp(`${pieces.slice(0, 20).join('[ ‐‑–(-]?')}(?!\\d)`, 'u');
  return { kind: 'name', isIn: (text) => spelling.test(fold(text)) };
}
