import { snapshot } from '@warrant/evidence';

const ROLES = {
  '#': 'heading',
  '-': 'list_item',
  '=': 'table_header',
  '|': 'table_row',
  '@': 'reference',
  '^': 'footnote',
};

/** One block a line. A mark and a space give its role, as in ROLES; `##` is a subheading. */
function blockOf(line) {
  if (typeof line !== 'string') return line;
  const [, mark, text] = /^(#+|[-=|@^]) (.*)$/s.exec(line) ?? [];
  return mark ? { role: ROLES[mark[0]], level: mark.length, text } : { role: 'paragraph', text: line };
}

export const draftOf = (kind, title, lines, more = {}) => ({
  kind,
  title,
  url: null,
  identifiers: {},
  retracted: null,
  facts: {},
  blocks: lines.map(blockOf),
  ...more,
});

export const sessionSources = (...drafts) =>
  drafts.map((draft, index) => ({
    source_id: `S${index + 1}`,
    tool: 'rag_search',
    snapshot: snapshot(draft),
    matches: [],
  }));

export const reportParts = (parts) => ({
  mode: 'model',
  mission: 'deep_dive',
  title: 'Norlavir',
  question: 'Does norlavir work?',
  data_cutoff: '2030-05-06T07:08:09.000Z',
  status: 'complete',
  withheld: [],
  search_log: [],
  gaps: [],
  ...parts,
});
