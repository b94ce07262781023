import { bestFirst, type ScoredPassage } from './bm25.js';

/** The usual constant of reciprocal rank fusion: it keeps one list's top hit from outvoting agreement. */
const DAMPING = 60;

/** Joins rankings whose scores cannot be compared, by rank alone. */
export function fuse(rankings: ScoredPassage[][]): ScoredPassage[] {
  const fused = new Map<string, ScoredPassage>();
  for (const ranking of rankings) {
    ranking.forEach((entry, rank) => {
      const key = `${entry.document_id}:${entry.passage}`;
      fused.set(key, { ...entry, score: (fused.get(key)?.score ?? 0) + 1 / (DAMPING + rank + 1) });
    });
  }
  return [...fused.values()].sort(bestFirst);
}
