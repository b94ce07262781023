import { CHANGE_NAMES, StatedClaim } from '@warrant/contracts';
import { z } from 'zod';
import { cell, label } from '../cells.js';
import { shareOf, unruled, verdictsOf } from '../lanes.js';
import type { Compiled, Findings, Material } from '../material.js';
import { inOrderOf, ratingCell, selfRating, specialised, table } from '../worker.js';
import { comparisonSynthesizer } from '../workers/comparison-synthesizer.js';
import { changesOf } from './found.js';

const LANES = 2;
const FEWEST_A_LANE = 12;
const MOST_EARLIER_CLAIMS = 40;

const Bearing = z.enum(['contradicts', 'adds', 'confirms', 'none']);

/** A retraction needs no reading. */
const toAssess = (findings: Findings) =>
  changesOf(findings, 'label_changed', 'results_posted', 'revised', 'new').filter(
    ({ now }) => !now.snapshot.retracted,
  );

export const changeAssessor = specialised(comparisonSynthesizer, {
  task: 'change_assessor',
  description: 'Reads only what is new or changed, and rates how it bears on what was reported before.',
  tools: [],
  mayFindNothing: true,
  instructions: `You are the change assessor. Each numbered item is a source that is new, or has changed, since an earlier report. Give one verdict for each item, under its id.
- finding: one claim on the most important thing that this source now says about the question. Cite only this source, and for a changed one only what is new in it. Null if it says nothing on the question.
- bearing: on the earlier statements that are listed. "contradicts" if one of them can no longer stand as it is, "confirms" if it shows the same again, "adds" if it answers something that they do not, "none" if it is beside the question. Judge by the conclusions: a trial's results do not contradict a statement that it had posted none.`,
  reply: z.object({
    verdicts: z.array(z.object({ id: z.string(), finding: StatedClaim.nullable(), bearing: Bearing })),
    ...selfRating,
  }),
  lanes: () => LANES,
  assign(findings, lane) {
    const own = shareOf(toAssess(findings), lane, LANES, FEWEST_A_LANE);
    if (own.length === 0) return undefined;
    const said = (findings.earlier?.works ?? [])
      .flatMap(({ snapshot, mentions }) => (snapshot.retracted ? [] : mentions))
      .flatMap(({ claims }) =>
        claims.map(({ text }) => `- ${text.replaceAll('\n', ' ').slice(0, 400).toWellFormed()}`),
      );
    return {
      sources: own.map(({ now }) => now),
      items: own.map(({ kind, now: { source_id }, added }) => {
        const fresh = added.slice(0, 30).map(({ number }) => `${source_id}.${number}`);
        const where = fresh.length > 0 ? ` New in it: ${fresh.join(', ')}.` : '';
        return { key: source_id, text: `Source ${source_id}. ${CHANGE_NAMES[kind]}.${where}` };
      }),
      packing: {
        evenly: true,
        passagesOn: own.flatMap(({ added }) => added.slice(0, 10).map(({ text }) => text)),
      },
      context: [
        [
          'The earlier statements, which are no evidence:',
          ...[...new Set(said)].slice(0, MOST_EARLIER_CLAIMS),
        ].join('\n'),
      ],
    };
  },
  check: (reply, checking) => unruled(reply, checking),
});

/** A finding counts only if it rests on its own source, and on what is new there: anything else is old news. */
export function assessment(material: Material): Compiled {
  const changes = toAssess(material);
  if (changes.length === 0) return { blocks: [] };
  if (material.mode === 'extractive')
    return {
      blocks: [
        {
          type: 'remark',
          text: 'How the changes bear on the earlier conclusions calls for judgement, which was not made: no model was used.',
        },
      ],
    };

  const verdicts = verdictsOf(material, changeAssessor);
  const rated = changes.flatMap(({ kind, now: { source_id }, added }) => {
    const { finding, bearing = 'none' } = verdicts.get(source_id) ?? {};
    const isNews = (id: string) =>
      kind === 'new' || added.some(({ number }) => id === `${source_id}.${number}`);
    if (!finding || bearing === 'none' || !finding.evidence.some(isNews)) return [];
    const isOwn = finding.evidence.every((id) => id.startsWith(`${source_id}.`));
    return isOwn && material.standing(finding) ? { kind, finding, bearing } : [];
  });
  const rows = rated
    .sort(inOrderOf(Bearing.options, ({ bearing }) => bearing))
    .map(({ kind, finding, bearing }) => [
      label(CHANGE_NAMES[kind]),
      cell([finding], material),
      ratingCell(bearing, finding, material),
    ]);
  return { blocks: table(['Change', 'What it shows', 'Bearing on the earlier report'], rows) };
}
