import { FoundSource, type NumberedSource } from '@warrant/contracts';
import type { SessionState } from './state.js';

/** Gives each new source the next id, and folds a work that was found twice into one. */
export function numberSources(state: SessionState, tool: string, found: FoundSource[]) {
  // Once a model has been shown sentence ids, the text behind them must stay as it is.
  const pinned = state.steps.some(
    ({ job, attempt, outcome }) =>
      (attempt > 0 || outcome) && (job.kind === 'worker' || job.kind === 'write'),
  );
  const all = [...state.sources];
  const changed = new Map<string, NumberedSource>();
  const ids = new Set<string>();

  for (const source of found) {
    const fresh = { ...source, source_id: `S${Number(all.at(-1)?.source_id.slice(1) ?? 0) + 1}`, tool };
    const known =
      all.find(({ snapshot }) => snapshot === fresh.snapshot) ?? all.find((one) => isSameWork(one, fresh));
    const merged = known ? merge(known, fresh, pinned) : fresh;
    all[known ? all.indexOf(known) : all.length] = merged;
    ids.add(merged.source_id);
    if (JSON.stringify(merged) !== JSON.stringify(known)) changed.set(merged.source_id, merged);
  }
  return { source_ids: [...ids], sources: [...changed.values()] };
}

/** Two whole files of one library that share a DOI are more likely a paper and its supplement than copies. */
const isSameWork = (one: NumberedSource, other: NumberedSource): boolean =>
  one.keys.some((key) => other.keys.includes(key)) &&
  !(one.tool === other.tool && one.extent === 'whole' && other.extent === 'whole');

const fullness = ({ extent }: FoundSource) => FoundSource.shape.extent.options.indexOf(extent);

function merge(known: NumberedSource, again: NumberedSource, pinned: boolean): NumberedSource {
  const kept = !pinned && fullness(again) > fullness(known) ? again : known;
  const matches = [known, again].flatMap((copy) => (copy.snapshot === kept.snapshot ? copy.matches : []));
  return {
    ...kept,
    source_id: known.source_id,
    keys: [...new Set([...known.keys, ...again.keys])],
    matches: [...new Map(matches.map((span) => [span[0], span])).values()],
    // One word of a retraction outweighs any other copy's silence.
    retracted:
      known.retracted === true || again.retracted === true ? true : (known.retracted ?? again.retracted),
  };
}
