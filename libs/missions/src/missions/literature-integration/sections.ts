import type { Cell, DraftClaim, SessionSource } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import type { Outcome, Place } from '@warrant/manuscript';
import { excerpt, inWords, label, NOT_FOUND, remark } from '../../cells.js';
import type { Compile } from '../../material.js';
import { table } from '../../worker.js';
import { filesOf } from './files.js';
import { manuscriptOf, skips } from './inputs.js';
import { integrationOf, type Integrated } from './integration.js';
import { faultsText, whyRolledBack } from './shortfalls.js';

const LAST_WORDS = 12;
const MOST_KEYS = 20;

const idsOf = (claims: DraftClaim[]) => claims.map(({ claim_id }) => claim_id);
const claimsCell = (claims: DraftClaim[]): Cell =>
  claims.length > 0 ? { type: 'claims', claim_ids: idsOf(claims) } : NOT_FOUND;
const sourceCell = ({ source_id }: SessionSource): Cell => ({ type: 'source', source_id });
const keysOf = (papers: Integrated[]) => inWords(papers.map(({ key }) => key));

export const outcome: Compile = (material) => {
  const integration = integrationOf(material);
  const { papers, chapters, bibliography, appendix, diff } = integration;
  if (papers.length === 0)
    return { blocks: [remark('No new paper was integrated, and your files are unchanged.')] };

  const count = (test: (paper: Integrated) => boolean) => papers.filter(test).length;
  const edited = chapters.filter(({ status }) => status === 'edited');
  const incomplete = papers.filter(
    ({
      wasListed,
      source: {
        snapshot: { facts },
      },
    }) => !wasListed && !(facts.authors && facts.published && facts.venue),
  );
  const unchecked = papers.filter(({ source }) => source.snapshot.retracted === null);
  const isNewAppendix =
    appendix.status === 'edited' && !manuscriptOf(material).given.includes(appendix.file.path);
  const remarks = [
    `Of ${counted(papers.length, 'new paper')}: ${count(({ citedIn }) => citedIn.length > 0)} cited in your chapters, ${count(({ inBibliography }) => inBibliography)} in ${bibliography.file.path}, ${count(({ inAppendix }) => inAppendix)} in the appendix. Chapters changed: ${edited.length} of ${chapters.length}.`,
    diff &&
      `Your own files are untouched. The zip export holds the edited copies, notes on each paper, and ${diff.path}.`,
    isNewAppendix && `${appendix.file.path} is a new file: include it in your main document.`,
    incomplete.length > 0 &&
      `Complete by hand the entries whose source gave no authors, year or journal: ${keysOf(incomplete)}.`,
    unchecked.length > 0 && `Not checked for retraction: ${keysOf(unchecked)}.`,
  ];
  return { blocks: remarks.flatMap((text) => (text ? remark(text) : [])), files: filesOf(integration) };
};

const lastWords = ({ text }: Place): string => {
  const words = text.split(' ');
  return (words.length > LAST_WORDS ? '… ' : '') + words.slice(-LAST_WORDS).join(' ');
};

export const changes: Compile = (material) => {
  if (skips(material, 'chapters')) return { blocks: [], note: 'Skipped, as you asked.' };
  const { places } = manuscriptOf(material);
  const rows = integrationOf(material)
    .papers.flatMap(({ placed, key, citedIn }) =>
      placed.map((one) => ({ ...one, key, isIn: citedIn.includes(one.place.path) })),
    )
    .sort((one, other) => places.indexOf(one.place) - places.indexOf(other.place))
    .map(({ place, claim, key, isIn }) => [
      label(`${place.path}, the paragraph at line ${place.line}${isIn ? '' : ' (rolled back)'}`),
      excerpt(lastWords(place)),
      claimsCell([claim]),
      label(key),
    ]);
  const isQuoted = material.mode === 'extractive' && rows.length > 0;
  return {
    blocks: table(['Where', 'After your words', 'New sentence', 'Key'], rows),
    note: isQuoted
      ? 'Each is a quotation, put after the paragraph that shares most of its wording. Nothing has judged whether it fits your argument.'
      : undefined,
  };
};

export const notes: Compile = (material) => {
  const { papers } = integrationOf(material);
  if (material.mode === 'extractive')
    return {
      blocks: papers.map(({ source, findings }) => ({
        type: 'list',
        source_id: source.source_id,
        claim_ids: idsOf(findings),
      })),
    };
  const rows = papers.map(({ source, study, findings, limitations, certainty }): Cell[] => [
    sourceCell(source),
    ...[study, findings, limitations].map(claimsCell),
    certainty && study[0] ? { type: 'rating', value: certainty, rests_on: study[0].claim_id } : NOT_FOUND,
  ]);
  return { blocks: table(['Paper', 'Study', 'Key findings', 'Limitations', 'Certainty'], rows) };
};

export const insights: Compile = (material) => {
  if (skips(material, 'insights')) return { blocks: [], note: 'Skipped, as you asked.' };
  const rows = integrationOf(material).papers.flatMap(({ key, insights }) =>
    insights.map(({ heading, claims }) => [label(key), label(heading), claimsCell(claims)]),
  );
  return { blocks: table(['Paper', 'Topic', 'Insight'], rows) };
};

function fileRow(outcome: Outcome): Cell[] {
  const { file, status, before, unspelled = [] } = outcome;
  const caution =
    unspelled.length > 0
      ? `. pdfLaTeX may not know these signs in it: ${unspelled.slice(0, MOST_KEYS).join(' ')}`
      : '';
  const results = {
    edited: `Edited. It parses, and each new key resolves${caution}`,
    unchanged: 'Unchanged',
    rolled_back: `Rolled back: ${whyRolledBack(outcome)}`,
  };
  const { unresolved, faults } = before;
  const more = unresolved.length > MOST_KEYS ? ` and ${unresolved.length - MOST_KEYS} more` : '';
  const earlier = [
    ...(faults.length > 0 ? [`Does not parse: ${faultsText(faults)}`] : []),
    ...(unresolved.length > 0
      ? [`Not in your bibliography: ${unresolved.slice(0, MOST_KEYS).join(', ')}${more}`]
      : []),
  ];
  return [label(file.path), label(results[status]), label(earlier.join('. ') || 'None')];
}

export const buildCheck: Compile = (material) => {
  const { papers, chapters, bibliography, appendix } = integrationOf(material);
  const absent = (phase: 'appendix' | 'chapters') => (skips(material, phase) ? 'Skipped' : 'No');
  const rows = papers.map(({ source, key, wasListed, inBibliography, inAppendix, citedIn }) => [
    sourceCell(source),
    label(key),
    label(wasListed ? 'Already there' : inBibliography ? 'Added' : 'No'),
    label(inAppendix ? 'Yes' : absent('appendix')),
    label(citedIn.join(', ') || absent('chapters')),
  ]);
  const files = [...chapters, bibliography, appendix].filter((one) => one !== appendix || one.file.text);
  return {
    blocks: [
      ...table(['Paper', 'Key', 'Bibliography', 'Appendix', 'Chapters'], rows),
      ...table(['File', 'Result', 'Faults that it had before'], files.map(fileRow)),
    ],
    note: 'Code read each edited file again. Neither TeX nor Pandoc was run.',
  };
};

export const leftOut: Compile = (material) => {
  const { fallen, leftOut, offTopic, unread } = integrationOf(material);
  const rows = [...fallen, ...leftOut].map(({ source, why }) => [sourceCell(source), label(why)]);
  const counts = [
    ...(offTopic > 0
      ? [`Found, and passed over as not on the question: ${counted(offTopic, 'paper')}.`]
      : []),
    ...(unread > 0
      ? [`Found, and not read because others matched the question better: ${counted(unread, 'paper')}.`]
      : []),
  ];
  return { blocks: [...table(['Paper', 'Why'], rows), ...counts.map(remark)] };
};
