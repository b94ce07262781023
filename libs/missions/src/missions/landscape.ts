import type { Cell, SessionSource } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { z } from 'zod';
import { cell, idsOf, label, list, remark } from '../cells.js';
import { isUnanswered } from '../changes/found.js';
import { definePart, type Compiled, type Findings, type Material } from '../material.js';
import { defineMission } from '../mission.js';
import { compiled, NEEDS_JUDGEMENT } from '../sections.js';
import { Claims, table } from '../worker.js';
import {
  furthestFirst,
  isOpen,
  NONE_GIVEN,
  progressOf,
  recordsIn,
  REGISTRY,
  statedIn,
  trialCounts,
  trialsIn,
  trialTable,
  type Trial,
} from './records/trials.js';

/** The tables hold every trial, but no model could read hundreds of records with care. */
const MOST_READ = 30;

const reading = definePart({
  id: 'reading',
  instructions: `what a competitor analyst should know first. Code counts and tabulates every trial's sponsor, phase, status and primary outcome, so give no totals.
  - leaders: two or three claims, one for each of the open trials that are furthest along: who runs it, on what, its phase, status, size and when it is due to complete. Do not rank them.
  - results: up to six claims on what these programmes have reported, harms included, and on trials that were stopped and why. A trial's plan is no result.`,
  reply: z.object({ leaders: Claims, results: Claims }),
});

/** The open trials that are furthest along, and then the others by phase, each to have half of the places. */
function shortlist(findings: Findings): SessionSource[] {
  const records = recordsIn(findings)
    .map((source) => ({
      source,
      open: isOpen(statedIn(source, 'Status')),
      progress: progressOf(statedIn(source, 'Phase')),
    }))
    .sort((one, other) => other.progress - one.progress);
  const halves = [true, false].flatMap((side) =>
    records.filter(({ open }) => open === side).slice(0, MOST_READ / 2),
  );
  const chosen = [...new Set([...halves, ...records])].slice(0, MOST_READ).map(({ source }) => source);
  return [...chosen, ...findings.sources.filter(({ snapshot }) => snapshot.kind !== 'trial')];
}

function summary(material: Material): Compiled {
  const claim_ids = idsOf(material.written(reading)?.leaders ?? [], material);
  const counts = trialCounts(trialsIn(material), material);
  const isEmpty = counts.length === 0 && wasAsked(material);
  return {
    blocks: [
      ...(isEmpty ? ['No registered trial was found.'] : counts).map(remark),
      ...(claim_ids.length > 0 ? [{ type: 'list' as const, claim_ids }] : []),
    ],
    note: wasAsked(material)
      ? 'Only ClinicalTrials.gov was searched for trials, so those registered elsewhere alone, and programmes not yet in the clinic, are missing.'
      : NO_REGISTRY,
  };
}

const NO_REGISTRY = 'ClinicalTrials.gov was not searched or did not answer, so there is no list of trials.';

const wasAsked = ({ calls }: Findings) => calls.some((call) => call.tool === REGISTRY && !isUnanswered(call));

function bySponsor(material: Material): Compiled {
  const sponsors = new Map<string, Trial[]>();
  for (const trial of trialsIn(material).sort(furthestFirst)) {
    const name = trial.text('Sponsor');
    if (name) sponsors.set(name, [...(sponsors.get(name) ?? []), trial]);
  }
  const rows = [...sponsors.values()].map((trials): Cell[] => {
    const [furthest] = trials;
    return [
      cell(furthest?.claims('Sponsor') ?? [], material),
      label(trials.length),
      label(trials.filter((trial) => isOpen(trial.text('Status'))).length),
      cell(furthest?.claims('Phase') ?? [], material, NONE_GIVEN),
      cell(furthest?.claims('What it studies') ?? [], material, NONE_GIVEN),
    ];
  });
  return {
    blocks: table(['Sponsor', 'Trials', 'Open', 'Latest phase', 'What that trial studies'], rows),
    note:
      rows.length > 0
        ? 'Open trials are those that are about to recruit, recruiting or still under way. A company and its subsidiaries count apart, and collaborators do not count.'
        : undefined,
  };
}

function results(material: Material): Compiled {
  const all = recordsIn(material).length;
  return {
    blocks: list(material.written(reading)?.results ?? [], material),
    note:
      all > MOST_READ
        ? `This draws on ${MOST_READ} of the ${counted(all, 'trial')}, those in the latest phases, and on the papers found.`
        : undefined,
  };
}

export const landscape = defineMission({
  id: 'landscape',
  family: 'evaluate',
  name: 'Competitor landscape',
  purpose:
    'Who is running which trials in a condition or drug class: each registered trial by sponsor, phase, status and primary outcome, every cell cited.',
  example: 'Who is running trials in Phelan-McDermid syndrome?',
  specialist: 'market_intelligence',
  searchStrategy:
    'The registry is the answer, and every trial that it returns gets a row. Ask it for the condition or class alone, in as few words as name it, and once more for each true synonym: a wider word adds rows that do not belong. Then one search of the literature for published results.',
  angles: ['clinical trial results'],
  tools: ['rag_search', REGISTRY, 'pubmed_search'],
  depth: { [REGISTRY]: 200 },
  readsCalls: true,
  shortlist,
  workers: [],
  parts: [reading],
  outline: [
    compiled('bottom_line', 'Bottom line', summary, { whenEmpty: NO_REGISTRY }),
    compiled('sponsors', 'By sponsor', bySponsor),
    compiled('trials', 'Registered trials', (material) => trialTable(trialsIn(material), material)),
    compiled('results', 'Results so far', results, {
      extract: NEEDS_JUDGEMENT,
      whenEmpty: 'No result was drawn from the records and papers that were read.',
    }),
  ],
  check: (finished) => (wasAsked(finished) ? [] : [NO_REGISTRY]),
});
