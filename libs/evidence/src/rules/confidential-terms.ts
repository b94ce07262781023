import { fold } from '../words/plain-text.js';

const PIECE = /\p{N}+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\p{L}+/gu;
/** A term this long is not inside another word by chance, as "ARC" is inside "search". */
const DISTINCTIVE_LENGTH = 8;

/** The first of the terms that the text holds, whatever its case, accents, spacing or punctuation. */
export function findConfidentialTerm(text: string, terms: string[]): string | undefined {
  const pieces = piecesOf(text);
  const joined = pieces.join('');
  const edges = new Set([0]);
  let length = 0;
  for (const piece of pieces) edges.add((length += piece.length));

  return terms.find((term) => {
    const wanted = piecesOf(term).join('');
    if (wanted === '') return false;
    for (let at = joined.indexOf(wanted); at >= 0; at = joined.indexOf(wanted, at + 1)) {
      const end = at + wanted.length;
      const endsWord = edges.has(end) || (joined[end] === 's' && edges.has(end + 1));
      if (wanted.length >= DISTINCTIVE_LENGTH || (edges.has(at) && endsWord)) return true;
    }
    return false;
  });
}

function piecesOf(text: string): string[] {
  return fold(text).match(PIECE) ?? [];
}
