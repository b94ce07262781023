import {
  capitalise,
  oneLine,
  WITHHELD_CELL,
  type Block,
  type Cell,
  type Place,
  type SessionSource,
  type StatedClaim,
} from '@warrant/contracts';
import {
  findPersonalData,
  looksLikeInjection,
  sentenceId,
  withoutPersonalData,
  type Sentence,
} from '@warrant/evidence';
import { digest, type Extract } from '@warrant/report';
import type { Given } from './given.js';
import type { Entry, Presenting } from './worker.js';

// What compiled sections are built from. Each keeps only the claims that stand.

const LONGEST_NAME = 60;

type Offered = Entry | null | undefined;

export const NOT_FOUND: Cell = { type: 'not_found' };

export const label = (text: string | number): Cell => ({ type: 'label', text: String(text) });

export const remark = (text: string): Block => ({ type: 'remark', text });

export const excerpt = (text: string, place?: Place): Cell => ({
  type: 'excerpt',
  text: withoutPersonalData(text),
  place,
});

export const standing = (claims: Offered[], presenting: Presenting): Entry[] =>
  claims.filter((claim): claim is Entry => Boolean(claim && presenting.standing(claim)));

export const idsOf = (claims: Offered[], presenting: Presenting): string[] => [
  ...new Set(standing(claims, presenting).map((claim) => presenting.enter(claim))),
];

/** For a cell in which nothing stands. A statement that fell must not read as the sources' silence. */
export const blank = (claims: Offered[], silence: Cell = NOT_FOUND): Cell =>
  claims.some(Boolean) ? WITHHELD_CELL : silence;

export function cell(claims: Offered[], presenting: Presenting, otherwise = blank(claims)): Cell {
  const claim_ids = idsOf(claims, presenting);
  return claim_ids.length > 0 ? { type: 'claims', claim_ids } : otherwise;
}

export function list(claims: Offered[], presenting: Presenting, heading?: string): Block[] {
  const claim_ids = idsOf(claims, presenting);
  return claim_ids.length > 0 ? [{ type: 'list', claim_ids, label: heading }] : [];
}

/** The distinct sources that the claims which stand cite. */
export const sourcesOf = (claims: Offered[], presenting: Presenting): SessionSource[] => [
  ...new Set(claims.flatMap((claim) => (claim ? presenting.sourcesOf(claim) : []))),
];

/** Whatever the model called it, a proposal of ours is no finding. */
export const asInference = (claim: StatedClaim): StatedClaim => ({ ...claim, kind: 'inference' });

/** Sentences of one source, word for word. Nothing, if they may not be repeated. */
export function quote(
  { source_id, snapshot }: SessionSource,
  sentences: Pick<Sentence, 'number' | 'text'>[],
): Entry | undefined {
  const text = sentences
    // A table's row starts a line, or it would run on from its header.
    .map(({ text }, index) => (index === 0 ? '' : text.includes('| ') ? '\n' : ' ') + text)
    .join('');
  if (!text || snapshot.retracted || looksLikeInjection(text) || findPersonalData(text).length > 0)
    return undefined;
  return {
    text,
    kind: snapshot.kind === 'computation' ? 'computed' : 'finding',
    evidence: sentences.map(({ number }) => sentenceId(source_id, number)),
    quoted: true,
  };
}

/** What the extractive digest would quote on a question. */
export const quotesOn = (question: string, sources: SessionSource[], extract: Extract): Entry[] =>
  digest(question, sources, [{ heading: '', extract }]).claims;

/** A model's short name for something counts only if it is copied from the goal, or from a claim that stands. */
export function nameIn(name: string, claims: Offered[], material: Presenting & Given): string | undefined {
  const wanted = name.trim().toLowerCase();
  if (!/\p{L}.|.\p{L}/u.test(wanted) || wanted.length > LONGEST_NAME) return undefined;
  const texts = claims.flatMap((claim) => (claim && material.standing(claim)?.text) ?? []);
  const isThere = [...texts, withoutPersonalData(material.goal)].some((text) => mentions(text, wanted));
  return isThere ? capitalise(oneLine(name)) : undefined;
}

const wordsOf = (text: string) =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;

/** As whole words, in any letter case. */
export const mentions = (text: string, name: string): boolean => wordsOf(text).includes(wordsOf(name));

export const inWords = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);
