import { StatedClaim, type Cell } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { z } from 'zod';
import { cell, idsOf, label, list, remark, sourcesOf, standing, blank } from '../cells.js';
import { DOUBT_CUES } from '../cues.js';
import { tierOf } from '../designs.js';
import { definePart, type Compiled, type Material } from '../material.js';
import { defineMission, sideBySide } from '../mission.js';
import { compiled, harms, JUDGED, unless, WHAT_WAS_FOUND } from '../sections.js';
import { Claims, ratingCell, table } from '../worker.js';
import { citationManager } from '../workers/citation-manager.js';
import { dataExtractor } from '../workers/data-extractor.js';
import { evidenceValidator } from '../workers/evidence-validator.js';
import { objectionExplorer } from '../workers/objection-explorer.js';

const argument = definePart({
  id: 'case',
  instructions: `the strongest honest case for the position in the question.
  - thesis: one claim: the position, narrowed to what the evidence bears out. If the evidence runs against it, say that instead.
  - arguments: two to five. "point" is one claim, and "support" up to three findings that it rests on, from different studies where there are several.
  - objections: two to five that a well-prepared opponent would raise, the most damaging first. Every result that points the other way must be among them. "answer" is the best reply that the evidence allows, or null if there is none. "force" is what is left of the objection after it.`,
  reply: z.object({
    thesis: StatedClaim,
    arguments: z.array(z.object({ point: StatedClaim, support: Claims })),
    objections: z.array(
      z.object({
        objection: StatedClaim,
        answer: StatedClaim.nullable(),
        force: z.enum(['answered', 'partly_answered', 'stands']),
      }),
    ),
  }),
});

const BEST_DESIGN = ['a systematic review', 'a randomised trial', 'an observational study'];

/** The best-evidenced first. A point with no finding under it is no argument. */
const argumentsIn = (material: Material) =>
  (material.written(argument)?.arguments ?? [])
    .filter(({ point }) => material.standing(point))
    .map(({ point, support }) => {
      const findings = standing([point, ...support], material).filter(({ kind }) => kind !== 'inference');
      const sources = sourcesOf(findings, material);
      return { point, support, sources: sources.length, tier: Math.min(...sources.map(tierOf)) };
    })
    .filter(({ sources }) => sources > 0)
    .sort((one, other) => one.tier - other.tier || other.sources - one.sources);

/** An objection whose answer fell stands, whatever the model thought of it. */
const objectionsIn = (material: Material) =>
  (material.written(argument)?.objections ?? [])
    .filter(({ objection }) => material.standing(objection))
    .map((one) => ({ ...one, force: idsOf([one.answer], material).length > 0 ? one.force : 'stands' }));

/** What the objection explorer found, in sources that no objection of the writer's cites. */
function passedOver(material: Material) {
  const faced = sourcesOf(
    objectionsIn(material).map(({ objection }) => objection),
    material,
  );
  const contrary = material.repliesOf(objectionExplorer).flatMap(({ reply }) => reply.contrary_evidence);
  return standing(contrary, material).filter((claim) =>
    material.sourcesOf(claim).every((source) => !faced.includes(source)),
  );
}

function summary(material: Material): Compiled {
  const claim_ids = idsOf([material.written(argument)?.thesis], material);
  const [points, objections, unfaced] = [
    argumentsIn(material),
    objectionsIn(material),
    passedOver(material).length,
  ];
  if (claim_ids.length + points.length === 0) return { blocks: [] };
  const count = (force: string) => objections.filter((one) => one.force === force).length;
  const text = `The case rests on ${counted(points.length, 'argument')}. Of ${counted(objections.length, 'objection')}, a model rates ${count('answered')} as answered, ${count('partly_answered')} as partly answered and ${count('stands')} as standing.${unfaced > 0 ? ` It does not address ${counted(unfaced, 'contrary result')}, listed below.` : ''}`;
  return {
    blocks: [...(claim_ids.length > 0 ? [{ type: 'paragraph' as const, claim_ids }] : []), remark(text)],
  };
}

function argumentsTable(material: Material): Compiled {
  const rows = argumentsIn(material).map(({ point, support, sources, tier }, index): Cell[] => [
    ...[label(index + 1), cell([point], material), cell(support, material)],
    label(`${counted(sources, 'source')}${BEST_DESIGN[tier] ? `, at best ${BEST_DESIGN[tier]}` : ''}`),
  ]);
  return { blocks: table(['No.', 'Argument', 'Evidence', 'Rests on'], rows) };
}

function objectionsTable(material: Material): Compiled {
  const rows = objectionsIn(material).map(({ objection, answer, force }) => [
    cell([objection], material),
    cell([answer], material, blank([answer], label('No answer was found.'))),
    ratingCell(force, objection, material),
  ]);
  return {
    blocks: [
      ...table(['Objection', 'Answer', 'Outcome'], rows),
      ...list(passedOver(material), material, 'Contrary results that the case does not address'),
    ],
  };
}

const readers = [dataExtractor, objectionExplorer, citationManager];

export const caseBuilding = defineMission({
  id: 'case_building',
  family: 'prepare',
  name: 'The case',
  purpose:
    'An argument for a position with its evidence, the objections that it will meet, and their answers.',
  example: 'Make the case for intermittent pneumatic compression in immobile stroke patients.',
  specialist: 'clinical_evidence',
  searchStrategy:
    "Search for the position's best evidence, and give as many searches to its opponent's: null results, harms and critiques.",
  angles: ['no benefit', 'adverse effects'],
  tools: ['rag_search', 'pubmed_search', 'clinical_trial_search', 'fda_database'],
  workers: [...sideBySide(...readers), { worker: evidenceValidator, reads: readers }],
  parts: [argument],
  outline: [
    compiled('bottom_line', 'Bottom line', summary, { ...JUDGED, extract: { kind: 'lead' } }),
    compiled('arguments', 'The argument', argumentsTable, JUDGED),
    WHAT_WAS_FOUND,
    compiled('objections', 'Objections and answers', objectionsTable, {
      extract: {
        kind: 'cues',
        cues: [...DOUBT_CUES, 'no significant', 'did not', 'no benefit', 'no effect'],
      },
      whenEmpty: 'No objection passed its checks.',
    }),
    harms('four'),
  ],
  check: (finished) => [
    ...unless(finished, ['arguments'], 'No argument rests on a finding that passed its checks.'),
    ...unless(finished, ['objections'], 'The case faces no objection, so it is one-sided.'),
  ],
});
