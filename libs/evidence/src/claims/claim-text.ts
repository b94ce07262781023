import { oneLine } from '@warrant/contracts';
import { maskContacts } from '../rules/email-addresses.js';
import { visible } from '../words/plain-text.js';
import { REFERENCE_MARK } from './quantities.js';

const SENTENCE_ID = /S\d+\.\d+/g;
const INLINE_MARK = / ?[[(] ?S\d+\.\d+(?:[,; ]{1,2}S\d+\.\d+)* ?[\])]/g;

/** The ids in a claim's evidence, however the model bracketed or joined them, and those marked in its text. */
export function evidenceIds(evidence: string[], text = ''): string[] {
  const listed = evidence.flatMap((entry) => entry.split(/[\s,;[\]()]+/)).filter((id) => id !== '');
  const marked = text.match(INLINE_MARK)?.join().match(SENTENCE_ID) ?? [];
  return [...new Set([...listed, ...marked])];
}

/** The sources behind a claim that has passed its checks, each once. */
export function sourceIdsOf({ evidence }: { evidence: string[] }): string[] {
  return [...new Set(evidence.map((id) => id.slice(0, id.indexOf('.'))))];
}

/** A model's own marks go, since a reader would take "[9]" for one of the report's references. */
export function withoutMarks(text: string): string {
  return oneLine(text.replace(INLINE_MARK, '').replace(REFERENCE_MARK, ''));
}

/** Whether a text is nothing but whole sentences out of these, digit for digit and sign for sign. */
export function isCopyOf(text: string, sentences: string[]): boolean {
  const rest = sentences
    .map(tokens)
    .sort((first, second) => second.length - first.length)
    .reduce((left, sentence) => left.replaceAll(sentence, ' \n '), tokens(maskContacts(text)));
  return text !== '' && rest.includes('\n') && rest.trim() === '';
}

function tokens(text: string): string {
  const plain = oneLine(visible(text)).replaceAll('[', '(').replaceAll(']', ')');
  return ` ${plain} `.replace(/[.,;:] /g, ' ');
}
