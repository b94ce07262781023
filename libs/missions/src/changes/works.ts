import type { KnownWork, Mention, Report, SessionSource } from '@warrant/contracts';
import type { Mission } from '../mission.js';

export const CHANGE_DETECTION = 'change_detection';
/** The name of its input that keeps documents out of its searches. */
export const SET_ASIDE = 'set_aside';
export const LIBRARY = 'rag_search';
const COUNTS = ['pubmed_counts', 'faers_counts'];

/** Its point is its figures or its ranking, of which a comparison of sources would say nothing. */
export const isRerunWhole = ({ id, tools }: Mission): boolean => tools.length === 0 || id === 'alert_triage';

/** A work is the same work when it shares one of these with an earlier sighting. */
function keysOf({ tool, snapshot }: Pick<KnownWork, 'tool' | 'snapshot'>): string[] {
  const { kind, title, url, identifiers, facts } = snapshot;
  // A paper that names its trial's number is not that trial's record, and one file's ids mean nothing in another.
  const { nct, external_id, ...others } = identifiers;
  const keys = Object.entries(nct && kind === 'trial' ? { nct } : others).map(
    ([scheme, id]) => `${scheme}:${id.toLowerCase()}`,
  );
  return keys.length > 0 ? keys : [JSON.stringify([tool, url, facts.file_name, external_id, title])];
}

interface Matching {
  /** For each known work that was seen again: its very text if that was, and otherwise another version. */
  again: Map<KnownWork, SessionSource>;
  fresh: SessionSource[];
}

export function match(works: KnownWork[], sources: SessionSource[]): Matching {
  // A calculation is made afresh each time, and is no news. A source's counts can change, and must not pass for checked.
  const seen = sources.filter(
    ({ tool, snapshot }) => snapshot.kind !== 'computation' || COUNTS.includes(tool),
  );
  const byKey = new Map<string, SessionSource[]>();
  for (const source of seen)
    for (const key of keysOf(source)) byKey.set(key, [...(byKey.get(key) ?? []), source]);
  const knownTexts = new Set(works.map(({ snapshot }) => snapshot.text));

  const again = new Map<KnownWork, SessionSource>();
  for (const work of works) {
    const namesakes = keysOf(work).flatMap((key) => byKey.get(key) ?? []);
    // A text that is known in its own right, as a paper's supplement is, is no new version of another.
    const now =
      namesakes.find(({ snapshot }) => snapshot.text === work.snapshot.text) ??
      namesakes.find(({ snapshot }) => !knownTexts.has(snapshot.text));
    if (now) again.set(work, now);
  }
  const matched = new Set(again.values());
  return { again, fresh: seen.filter((source) => !matched.has(source)) };
}

/** What is known once a report is released: its sources replace their earlier versions, and its claims join theirs. */
export function learn(
  works: KnownWork[],
  sources: SessionSource[],
  { session_id, report }: { session_id: string; report: Report },
): KnownWork[] {
  const mentions = mentionsIn(session_id, report);
  const knownFrom = ({ source_id, tool, snapshot }: SessionSource, before: Mention[] = []): KnownWork => {
    const mention = mentions.get(source_id);
    return { tool, snapshot, mentions: mention ? [...before, mention] : before };
  };
  const { again, fresh } = match(works, sources);
  return [
    ...works.map((work) => {
      const now = again.get(work);
      return now && !work.snapshot.retracted ? knownFrom(now, work.mentions) : work;
    }),
    ...fresh.map((source) => knownFrom(source)),
  ];
}

function mentionsIn(session_id: string, { sources, claims, data_cutoff }: Report): Map<string, Mention> {
  const mentions = new Map<string, Mention>(
    sources.map(({ source_id }) => [source_id, { session_id, source_id, as_of: data_cutoff, claims: [] }]),
  );
  for (const { claim_id, text, citations } of claims) {
    for (const source_id of new Set(citations.map((citation) => citation.source_id))) {
      const quotes = citations.flatMap((citation) =>
        citation.source_id === source_id ? citation.quote : [],
      );
      mentions.get(source_id)?.claims.push({ claim_id, text, quotes });
    }
  }
  return mentions;
}

/** A retraction is final, so there is nothing more to learn of such a work. */
export const needsRecheck = ({ mentions, snapshot }: KnownWork): boolean =>
  mentions.length > 0 && !snapshot.retracted;
