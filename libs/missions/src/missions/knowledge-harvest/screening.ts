import { capitalise, StatedClaim, type Cell, type SessionSource } from '@warrant/contracts';
import { counted, drugNames, subjectWords, terms } from '@warrant/evidence';
import { onTopic } from '@warrant/report';
import { z } from 'zod';
import { cell, label, remark } from '../../cells.js';
import { isCutShort } from '../../changes/found.js';
import { bySource, unruled, verdictsOf } from '../../lanes.js';
import type { Compiled, Findings, Material } from '../../material.js';
import { selfRating, specialised, table, type Assignment } from '../../worker.js';
import { citationManager } from '../../workers/citation-manager.js';
import { verdictsOn } from '../../prompts/judges.js';

/** The last is for those that are screened by title. */
const LANES = 7;
const FEWEST_TITLE_WORDS = 4;
const BY_REVIEWER = 'ruled out by a reviewer';

const Decision = z.enum([
  'included',
  'another_subject',
  'another_population',
  'another_intervention',
  'another_comparator',
  'another_outcome',
  'no_data_of_its_own',
]);

export const usable = ({ snapshot }: SessionSource): boolean => !snapshot.retracted;

/**
 * The library returns whatever shares a word with the query. One of its records that never names the intervention
 * is screened by its title, as in the first pass of any review, which still catches a study of the whole class.
 */
function screenedByTitle({ goal, criteria, sources }: Findings): SessionSource[] {
  const naming = (words: string[]) => {
    const wanted = new Set(terms(words.join(' ')));
    return ({ snapshot: { title, text } }: SessionSource) =>
      terms(`${title} ${text}`).some((term) => wanted.has(term));
  };
  const intervention = subjectWords(criteria.intervention ?? '');
  // Words that no source uses tell none apart.
  if (!sources.some(naming(intervention))) return [];
  const namesIt = naming([...intervention, ...drugNames(goal)]);
  return sources.filter((source) => {
    const { title, facts } = source.snapshot;
    // A file's name says too little.
    const hasTitle = title !== facts.file_name && title.split(' ').length >= FEWEST_TITLE_WORDS;
    return source.tool === 'rag_search' && usable(source) && hasTitle && !namesIt(source);
  });
}

function titlesOf(sources: SessionSource[]): Assignment | undefined {
  const assignment = bySource(sources, 0, 1);
  const context = [
    'These sources never name the intervention, so only their titles are given. Include one only if its title is on the question, under a class name or a synonym.',
  ];
  return assignment && { items: assignment.items, sources: [], context };
}

export const screener = specialised(citationManager, {
  task: 'screening',
  tier: 'standard',
  description: 'Screens each source against the inclusion criteria, with a reason for each exclusion.',
  tools: [],
  mayFindNothing: true,
  instructions: `You are screening sources for an evidence review. Return one verdict for every numbered source above, with its id (such as "C1"). Judge by the question and the approved criteria alone, never by whether the result is welcome.
- decision: "included", or else the reason that a reviewer would give first. "another_subject" is for a source that has neither the question's intervention nor its outcome. Animals and cells are "another_population" when the question is about people. "no_data_of_its_own" is for comment, narrative reviews and protocols on the subject; a systematic review or a label that reports trials has data. When a source is on the subject, and its text is too thin to tell more, include it.
- basis: for an exclusion, one claim that says what the source did study, citing it alone. Null when it is included, on another subject, or given by its title alone.`,
  reply: z.object({
    verdicts: z.array(z.object({ id: z.string(), basis: StatedClaim.nullable(), decision: Decision })),
    ...selfRating,
  }),
  lanes: () => LANES,
  assign(findings, lane) {
    const byTitle = screenedByTitle(findings);
    if (lane === LANES - 1) return titlesOf(byTitle);
    const inFull = findings.sources.filter((source) => usable(source) && !byTitle.includes(source));
    return bySource(inFull, lane, LANES - 1, 12);
  },
  screensOut: ({ verdicts }, keys) =>
    keys.filter(
      (_, index) => (verdictsOn(`C${index + 1}`, verdicts)[0]?.decision ?? 'included') !== 'included',
    ),
  check: unruled,
});

export interface Screened {
  source: SessionSource;
  state: 'included' | 'excluded' | 'unscreened';
  /** Why it was left out, even if a reviewer then put it back. */
  reason?: string;
  basis?: StatedClaim | null;
}

/** With no model, a source is screened by its words alone. */
export function screened(findings: Findings): Screened[] {
  const { mode, goal, sources, excluded, screening } = findings;
  const verdicts = verdictsOf(findings, screener);
  const matching = mode === 'extractive' ? onTopic(goal, sources) : [];
  return [...sources, ...excluded].map((source): Screened => {
    if (excluded.includes(source)) return { source, state: 'excluded', reason: BY_REVIEWER };
    if (!usable(source)) return { source, state: 'excluded', reason: 'retracted' };
    const byWords = matching.includes(source) ? 'included' : "not on the question's subject";
    const verdict = verdicts.get(source.source_id);
    const decision = mode === 'extractive' ? byWords : verdict?.decision.replaceAll('_', ' ');
    if (decision === undefined) return { source, state: 'unscreened' };
    if (decision === 'included') return { source, state: 'included' };
    const state = screening.overruled.includes(source.source_id) ? 'included' : 'excluded';
    return { source, state, reason: decision, basis: verdict?.basis };
  });
}

export function criteriaAndCounts(material: Material): Compiled {
  const all = screened(material);
  if (all.length === 0) return { blocks: [] };
  const count = (state: Screened['state']) => all.filter((one) => one.state === state).length;
  const reasons = all.flatMap(({ state, reason }) => (state === 'excluded' && reason) || []);
  const why = [...new Set(reasons)].map(
    (reason) => `${reason}: ${reasons.filter((one) => one === reason).length}`,
  );
  const stated = Object.entries(material.criteria).flatMap(([name, value]) =>
    value ? `${name}: ${value}` : [],
  );
  const byTitle = material.mode === 'model' ? screenedByTitle(material).length : 0;
  const isPart = material.calls.some(isCutShort);
  return {
    blocks: [
      material.mode === 'extractive'
        ? "With no model, a source was included if its words are on the question's subject. Holding it to further criteria calls for judgement."
        : `A source was included if it reports data of its own on the question${stated.length > 0 ? `, within these approved criteria. ${capitalise(stated.join('; '))}` : ''}.`,
      `The searches returned ${counted(all.length, 'distinct source')}: ${count('included')} included and ${count('excluded')} excluded${why.length > 0 ? ` (${why.join('; ')})` : ''}${count('unscreened') > 0 ? `, with ${count('unscreened')} not screened` : ''}.`,
      ...(byTitle > 0
        ? [
            `${counted(byTitle, 'record')} from the library never named the intervention, and ${byTitle === 1 ? 'was' : 'were'} screened by title alone.`,
          ]
        : []),
      ...(isPart
        ? [
            'More matched in PubMed than was retrieved, so this is not every study. The search log has the numbers.',
          ]
        : []),
    ].map(remark),
  };
}

export function exclusions(material: Material): Compiled {
  // The close calls come first, since those are the ones that a reviewer may overrule.
  const isStray = ({ reason = '' }: Screened) => Number(reason.endsWith('subject'));
  const listed = screened(material)
    .filter(({ state, reason }) => reason ?? state === 'unscreened')
    .sort((one, other) => isStray(one) - isStray(other));
  const rows = listed.map(({ source: { source_id, snapshot }, state, reason = '', basis }): Cell[] => [
    reason === BY_REVIEWER ? label(snapshot.title) : { type: 'source', source_id },
    label(
      {
        excluded: `Excluded: ${reason}`,
        included: `Put back by a reviewer (was: ${reason})`,
        unscreened: 'Not screened',
      }[state],
    ),
    cell([basis], material, label('')),
  ]);
  const explained = rows.some((row) => row[2]?.type === 'claims');
  const columns = ['Source', material.mode === 'model' ? "Model's decision" : 'Decision', 'What it studied'];
  return {
    blocks: table(
      columns.slice(0, explained ? 3 : 2),
      rows.map((row) => row.slice(0, explained ? 3 : 2)),
    ),
    screened_out: listed.flatMap(({ source, state, reason }) =>
      state === 'excluded' && usable(source) && reason !== BY_REVIEWER ? source.source_id : [],
    ),
  };
}
