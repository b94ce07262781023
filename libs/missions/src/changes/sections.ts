import {
  CHANGE_NAMES,
  type Block,
  type Cell,
  type ChangeKind,
  type KnownWork,
  type SessionSource,
} from '@warrant/contracts';
import { counted, withContext, type Sentence } from '@warrant/evidence';
import { cell, excerpt, idsOf, inWords, label, quote, quotesOn, remark } from '../cells.js';
import type { Compiled, Material } from '../material.js';
import { table } from '../worker.js';
import { POSTED_RESULTS, type Change } from './compare.js';
import { bodyOf, partOf } from './difference.js';
import { changesOf, comparisonIn, isCutShort, isUnanswered } from './found.js';
import { lookUps } from './look-ups.js';

/** In sentences, for each part of a source. */
const MOST_QUOTED = 6;
/** A trial's primary outcome and its serious harms come first, and the registry has the rest. */
const MOST_RESULTS = 2;

const NEWS: Record<ChangeKind, (count: number) => string> = {
  retracted: (count) => `${counted(count, 'paper was', 'papers were')} retracted`,
  label_changed: (count) => `${counted(count, 'label')} changed`,
  results_posted: (count) => `${counted(count, 'trial')} posted results`,
  notice: (count) => `${counted(count, 'paper')} drew a correction or a concern`,
  revised: (count) => `${counted(count, 'record')} changed`,
  new: (count) => `${counted(count, 'source was', 'sources were')} newly found`,
};

const sourceCell = ({ source_id }: SessionSource): Cell => ({ type: 'source', source_id });

const dayOf = (time: string) => time.slice(0, 10) || 'an unknown date';

export function summary(material: Material): Compiled {
  const { earlier, sources } = material;
  if (!earlier) {
    const text = `There is no earlier run to compare with. This run lays down the baseline, of ${counted(sources.length, 'source')}: a later one will report only what differs from it.`;
    return { blocks: [remark(text)] };
  }
  const { changes, unchanged, unchecked } = comparisonIn(material);
  const news = Object.entries(NEWS).flatMap(([kind, say]) => {
    const { length } = changes.filter((change) => change.kind === kind);
    return length > 0 ? say(length) : [];
  });
  const affected = new Set(
    changes
      .flatMap((change) => change.affected)
      .flatMap(({ session_id, claims }) => claims.map(({ claim_id }) => session_id + claim_id)),
  );
  const since = `the report of ${dayOf(earlier.as_of)}`;
  const [cutShort, unanswered] = [material.calls.filter(isCutShort), material.calls.filter(isUnanswered)];
  const isBlind = unanswered.length === material.calls.length;
  const isComplete = unchecked.length + cutShort.length + unanswered.length === 0;
  const quiet = isBlind
    ? `Nothing could be checked, so it is not known what has changed since ${since}.`
    : `${isComplete ? 'Nothing has changed' : 'In what could be checked, nothing has changed'} since ${since}.`;
  const sentences = [
    news.length > 0 ? `Since ${since}, ${inWords(news)}.` : quiet,
    affected.size > 0 &&
      `${counted(affected.size, 'earlier statement is', 'earlier statements are')} affected.`,
    unchanged.length > 0 && `Checked again and unchanged: ${counted(unchanged.length, 'cited source')}.`,
    unchecked.length > 0 && `Could not be checked: ${counted(unchecked.length, 'cited source')}.`,
    cutShort.length > 0 &&
      `${counted(cutShort.length, 'search matches', 'searches match')} more records than are read, so a new one could be missed: the search log has the counts.`,
  ];
  return { blocks: [remark(sentences.filter(Boolean).join(' '))] };
}

/** The source's own notices go wherever it is named. */
export const notices = (material: Material): Compiled => ({
  blocks: table(
    ['What happened', 'Paper'],
    changesOf(material, 'retracted', 'notice').map(({ kind, now }) => [
      label(CHANGE_NAMES[kind]),
      sourceCell(now),
    ]),
  ),
});

export const rewordings =
  (...kinds: ChangeKind[]) =>
  (material: Material): Compiled => ({
    blocks: changesOf(material, ...kinds).flatMap((change) => card(change, material)),
  });

/** What a source now says, part by part, and what it no longer does. */
function card({ kind, now, before, added, removed }: Change, material: Material): Block[] {
  const { source_id, snapshot } = now;
  const parts = new Map<string, Sentence[]>();
  for (const sentence of added) {
    const part = partOf(snapshot, sentence);
    if (!parts.get(part)?.push(sentence)) parts.set(part, [sentence]);
  }
  // Results take the place of the plan, and that is no news.
  const gone = kind === 'results_posted' ? [] : removed;
  const lists = [...parts].flatMap(([part, sentences]): Block[] => {
    const claim_ids = idsOf(
      sentences
        .slice(0, kind === 'results_posted' ? MOST_RESULTS : MOST_QUOTED)
        .map((sentence) => quote(now, withContext(snapshot, sentence))),
      material,
    );
    const heading =
      part === POSTED_RESULTS || kind === 'results_posted'
        ? part || 'The record now says'
        : `Now says${part && `, under ${part}`}`;
    return claim_ids.length > 0 ? [{ type: 'list', source_id, label: heading, claim_ids }] : [];
  });
  const quoted = lists.flatMap((block) => (block.type === 'list' ? block.claim_ids : [])).length;
  const unshown = added.length - quoted + Math.max(0, gone.length - 2 * MOST_QUOTED);
  return [
    ...(lists.length > 0 ? lists : table(['Source'], [[sourceCell(now)]])),
    ...table(
      ['No longer says', 'Under'],
      gone
        .slice(0, 2 * MOST_QUOTED)
        .map((sentence) => [excerpt(sentence.text), label((before && partOf(before, sentence)) || '–')]),
    ),
    ...(unshown > 0 ? [remark(`The source has ${counted(unshown, 'more new or changed sentence')}.`)] : []),
  ];
}

export function affectedStatements(material: Material): Compiled {
  const rows = comparisonIn(material).changes.flatMap(({ kind, now, affected }) =>
    affected.flatMap(({ as_of, claims }) =>
      claims.map(({ claim_id, text }, index): Cell[] => [
        excerpt(text),
        label(`${claim_id} of ${dayOf(as_of)}`),
        label(CHANGE_NAMES[kind]),
        index === 0 ? excerpt(now.snapshot.title) : label('The same'),
      ]),
    ),
  );
  return { blocks: table(['Earlier statement', 'Report', 'Why', 'Its source'], rows) };
}

/** Every one is listed, with what it says on the question where it says anything. */
function listing(material: Material, sources: SessionSource[]): Block[] {
  const rows = sources.map((source) => {
    const cards = quotesOn(material.goal, [source], { kind: 'cards' });
    const [opening] = bodyOf(source.snapshot);
    const said = cards.length > 0 ? cards.slice(-2) : [opening && quote(source, [opening])];
    return [
      sourceCell(source),
      label(source.snapshot.facts.published ?? '–'),
      cell(said, material, label('–')),
    ];
  });
  return table(['Source', 'Published', 'What it says'], rows);
}

export const newlyFound = (material: Material): Compiled => ({
  blocks: listing(
    material,
    changesOf(material, 'new').map(({ now }) => now),
  ),
  note: 'These were not among the sources before. A search can also turn up an older work for the first time.',
});

export const baseline = (material: Material): Compiled => ({
  blocks: material.earlier ? [] : listing(material, material.sources),
});

/** A label that is news brings its gravest parts with it. One that is not stays out. */
export function labelEssentials(material: Material): Compiled {
  const news = material.earlier
    ? changesOf(material, 'label_changed', 'new').map(({ now }) => now)
    : material.sources;
  const blocks = news
    .filter(({ snapshot }) => snapshot.kind === 'label')
    .flatMap((source): Block[] => {
      const claim_ids = idsOf(
        quotesOn(material.goal, [source], { kind: 'label', essentials_only: true }),
        material,
      );
      return claim_ids.length > 0
        ? [
            {
              type: 'list',
              source_id: source.source_id,
              label: 'Boxed warning and contraindications',
              claim_ids,
            },
          ]
        : [];
    });
  return { blocks };
}

export const notChecked = (material: Material): Compiled => ({
  blocks: table(
    ['Cited source', 'Why'],
    comparisonIn(material).unchecked.map((work) => [
      excerpt(work.snapshot.title),
      label(whyUnchecked(work, material)),
    ]),
  ),
  note: 'Nothing is known of these. They may have changed.',
});

function whyUnchecked(work: KnownWork, { calls }: Material): string {
  const [lookUp] = lookUps([work]);
  if (!lookUp) return 'It has no identifier to look it up by, and no search returned it as it was.';
  const asked = calls.filter(({ tool }) => tool === lookUp.tool);
  if (asked.length === 0) return `The plan did not ask ${lookUp.tool}, which could tell.`;
  return asked.some(isUnanswered)
    ? `A call to ${lookUp.tool} failed, or was not run.`
    : `${lookUp.tool} did not return it.`;
}
