import { capitalise, StatedClaim, type SessionSource } from '@warrant/contracts';
import { z } from 'zod';
import { asInference, cell, label, nameIn, sourcesOf } from '../cells.js';
import { OPEN_QUESTION_CUES } from '../cues.js';
import { tierOf, TIERS } from '../designs.js';
import { definePart, type Compiled, type Material } from '../material.js';
import { defineMission, sideBySide } from '../mission.js';
import {
  bottomLine,
  byWorker,
  compiled,
  harms,
  JUDGED,
  unless,
  WHAT_WAS_FOUND,
  written,
} from '../sections.js';
import { Claims, table } from '../worker.js';
import { causalAnalyzer } from '../workers/causal-analyzer.js';
import { gapDetector } from '../workers/gap-detector.js';
import { hypothesisGenerator } from '../workers/hypothesis-generator.js';
import { objectionExplorer } from '../workers/objection-explorer.js';

const Dimension = z.enum(['outcome', 'population', 'intervention', 'comparator', 'duration', 'mechanism']);

const map = definePart({
  id: 'map',
  instructions: `the gap map: six to ten areas of the question, both those that the evidence covers well and those that it leaves bare. Code counts the studies in each.
  - known: up to three findings, from as many different studies as there are. Empty if no source has a result for the area.
  - unknown: one claim on what is still open there, citing the sentences that show how far the evidence goes. Null if nothing is.
  - name: two to five words for the area, copied exactly from one of its claims.`,
  reply: z.array(
    z.object({ dimension: Dimension, known: Claims, unknown: StatedClaim.nullable(), name: z.string() }),
  ),
});

const COVERAGE = ['Nothing found', 'One source', 'No trial or review', 'Covered'];

const coverageOf = (sources: SessionSource[]): number =>
  sources.length < 2 ? sources.length : sources.some((source) => tierOf(source) < 2) ? 3 : 2;

function gapMap(material: Material): Compiled {
  const areas = (material.written(map) ?? []).flatMap(({ dimension, known, unknown, name }) => {
    const open = unknown && (unknown.kind === 'finding' ? unknown : asInference(unknown));
    const cells = [cell(known, material), cell([open], material, label(''))];
    if (cells.every(({ type }) => type !== 'claims')) return [];
    const sources = sourcesOf(known, material);
    const counts = TIERS.flatMap((tier, index) => {
      const count = sources.filter((source) => tierOf(source) === index).length;
      return count > 0 ? `${tier.toLowerCase()} ${count}` : [];
    });
    const named = nameIn(name, [...known, open], material);
    const coverage = coverageOf(sources);
    const evidence = `${COVERAGE[coverage] ?? ''}${counts.length > 0 ? ` (${counts.join(', ')})` : ''}`;
    return {
      coverage,
      row: [label(named ? `${named} (${dimension})` : capitalise(dimension)), label(evidence), ...cells],
    };
  });
  const rows = areas.sort((one, other) => one.coverage - other.coverage).map(({ row }) => row);
  const note =
    'The barest areas come first. Code counts the cited sources by the design that each states. A bare area is bare in what these searches found, and may be covered elsewhere.';
  return {
    blocks: table(['Area', 'Evidence', 'Known', 'Still open'], rows),
    note: rows.length > 0 ? note : undefined,
  };
}

export const gapDiscovery = defineMission({
  id: 'gap_discovery',
  family: 'understand',
  name: 'Gap map',
  purpose: 'Where the evidence on a subject is thin or absent, and hypotheses that a study could test.',
  example: 'What is still unknown about statins in people over 75?',
  specialist: 'clinical_evidence',
  searchStrategy:
    'Find the edges of what is known: systematic reviews, which name gaps; trials still running; and the populations, outcomes and durations that are often left out.',
  angles: ['systematic review', 'further research'],
  tools: ['rag_search', 'pubmed_search', 'clinical_trial_search', 'web_search'],
  workers: sideBySide(gapDetector, hypothesisGenerator, objectionExplorer, causalAnalyzer),
  parts: [map],
  outline: [
    bottomLine(
      'Two or three claims: what is settled, then the one or two gaps that matter most to a decision.',
    ),
    compiled('map', 'Gap map', gapMap, JUDGED),
    byWorker(hypothesisGenerator, JUDGED),
    written(
      'stated',
      'Gaps that the authors name',
      'Up to five findings in which a source itself says that something is unknown or needs study, and that the map does not already give.',
      { extract: { kind: 'cues', cues: OPEN_QUESTION_CUES } },
    ),
    WHAT_WAS_FOUND,
    harms('three'),
  ],
  check: (finished) => [
    ...unless(finished, ['map'], 'No area of the gap map passed its checks.'),
    ...unless(finished, [hypothesisGenerator.id], 'No testable hypothesis passed its checks.'),
  ],
});
