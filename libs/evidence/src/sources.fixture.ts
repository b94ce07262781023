import { sentenceId, sentencesOf, snapshot } from './index.js';

/** A source of made-up text. A string stands for a paragraph. */
export function source(blocks, { source_id = 'S1', matches = [], ...identity } = {}) {
  const draft = {
    kind: 'article',
    title: 'A made-up paper',
    url: null,
    identifiers: {},
    retracted: null,
    facts: {},
    ...identity,
    blocks: blocks.map((block) => (typeof block === 'string' ? { role: 'paragraph', text: block } : block)),
  };
  return { source_id, tool: 'rag_search', snapshot: snapshot(draft), matches };
}

export const heading = (text, level = 1) => ({ role: 'heading', text, level });
export const bullet = (text, level = 1) => ({ role: 'list_item', text, level });
export const header = (text) => ({ role: 'table_header', text });
export const row = (text, place) => ({ role: 'table_row', text, place });

export const sentenceWith = (from, words) =>
  sentencesOf(from.snapshot).find(({ text }) => text.includes(words));
export const idOf = (from, words) => sentenceId(from.source_id, sentenceWith(from, words).number);
