import type { SessionSource } from '@warrant/contracts';
import { sentenceId, sentencesOf, snapshot, terms, type Sentence } from '@warrant/evidence';

export const LABELLED = 'scifact/claims.jsonl';

export interface Labelled {
  id: string;
  claim: string;
  title: string;
  sentences: string[];
  label: 'SUPPORT' | 'CONTRADICT' | 'NOT_ENOUGH_INFO';
  rationales: number[][];
}

export interface Cited {
  text: string;
  source: SessionSource;
  evidence: string[];
}

const CLOSEST_SENTENCES = 2;

export function sourceOf(title: string, text: string, source_id = 'S1'): SessionSource {
  const identity = {
    kind: 'article',
    title,
    url: null,
    identifiers: {},
    retracted: null,
    facts: {},
  } as const;
  const blocks = [{ role: 'paragraph', text } as const];
  return { source_id, tool: 'rag_search', matches: [], snapshot: snapshot({ ...identity, blocks }) };
}

/** The claim with its first rationale. Where the annotators marked none, it cites the sentences closest to it. */
export function withCitation(row: Labelled, source_id = 'S1'): Cited {
  const source = sourceOf(row.title, row.sentences.join(' '), source_id);
  const body = sentencesOf(source.snapshot).filter(({ role }) => role === 'paragraph');
  const [rationale] = row.rationales;
  const cited = rationale ? overlapping(body, row.sentences, rationale) : closest(body, row.claim);
  return { text: row.claim, source, evidence: cited.map(({ number }) => sentenceId(source_id, number)) };
}

/** SciFact splits sentences in its own way. */
function overlapping(ours: Sentence[], theirs: string[], rationale: number[]): Sentence[] {
  const startOf = (index: number) => theirs.slice(0, index).reduce((sum, { length }) => sum + length + 1, 0);
  return ours.filter(({ start, end }) =>
    rationale.some((index) => start < startOf(index + 1) && end > startOf(index)),
  );
}

function closest(sentences: Sentence[], claim: string): Sentence[] {
  const wanted = new Set(terms(claim));
  const shared = ({ text }: Sentence) => new Set(terms(text).filter((term) => wanted.has(term))).size;
  return sentences.toSorted((one, other) => shared(other) - shared(one)).slice(0, CLOSEST_SENTENCES);
}
