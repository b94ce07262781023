import { StatedClaim, type Block, type Cell } from '@warrant/contracts';

import { counted } from '@warrant/evidence';
import { z } from 'zod';
import { boxedWarningsUnnamed } from '../boxed-warnings.js';
import { cell, idsOf, inWords, label, list, nameIn, remark, sourcesOf } from '../cells.js';
import { definePart, type Compiled, type Material } from '../material.js';
import { defineMission, sideBySide } from '../mission.js';
import { byWorker, compiled, harms, JUDGED, LABEL, unless } from '../sections.js';
import { Claims, equipped, ratingCell, Score, table } from '../worker.js';
import { causalAnalyzer } from '../workers/causal-analyzer.js';
import { evidenceValidator } from '../workers/evidence-validator.js';
import { priorityScorer } from '../workers/priority-scorer.js';
import { riskFlagger } from '../workers/risk-flagger.js';
import { scenarioConstructor } from '../workers/scenario-constructor.js';

const MOST_RISKS = 12;
const MOST_DRAWN = 20;
const WORST = 5;

const failures = definePart({
  id: 'failures',
  instructions: `a failure mode and effects analysis: one entry for each distinct harmful outcome, ${MOST_RISKS} at most. The several routes to one outcome are its causes, and no entries of their own. The boxed warning of a product that the question is about is always one. Do not multiply or rank: code does.
  - effect: one claim on what happens and to whom, with how often where a source says.
  - name: one to five words for the outcome, copied exactly from that claim.
  - causes: up to three claims on what brings it about or makes it likelier, those that the question names first.
  - controls: up to three claims on what a source says prevents or detects it, attributed to the source.
  - severity: 5 fatal or life-threatening, 4 hospital care or lasting harm, 3 needs treatment or a halt, 2 passing, 1 negligible.
  - occurrence: 5 at 1 in 10 or more, 4 from 1 in 100, 3 from 1 in 1,000, 2 from 1 in 10,000 or called rare, 1 below that. Null unless the sentences cited for the effect give a frequency or a word for one. Counts of spontaneous reports are not rates.
  - detection: 1 if a routine check catches it before harm is done, 3 if symptoms give warning, 5 if nothing does.`,
  reply: z.array(
    z.object({
      effect: StatedClaim,
      name: z.string(),
      causes: Claims,
      controls: Claims,
      severity: Score,
      occurrence: Score.nullable(),
      detection: Score,
    }),
  ),
});

/** The product of the ratings can bury a rare catastrophe, so the gravest risks come first whatever it is. */
function ranked(material: Material) {
  return (material.written(failures) ?? [])
    .filter(({ effect }) => material.standing(effect))
    .map((risk) => {
      const least = risk.severity * risk.detection * (risk.occurrence ?? 1);
      const most = risk.occurrence === null ? least * WORST : least;
      return { ...risk, least, most, name: nameIn(risk.name, [risk.effect], material) };
    })
    .sort(
      (one, other) =>
        Number(other.severity === WORST) - Number(one.severity === WORST) ||
        other.least + other.most - one.least - one.most,
    )
    .map((risk, index) => ({ ...risk, number: index + 1, name: risk.name ?? `Risk ${index + 1}` }));
}

function summary(material: Material): Compiled {
  const risks = ranked(material);
  if (risks.length === 0) return { blocks: [] };
  const top = risks.slice(0, 3);
  const bare = risks.filter(
    ({ controls, severity }) => idsOf(controls, material).length === 0 && severity >= 4,
  );
  return {
    blocks: [
      remark(
        `On a model's ratings, these come first of the ${counted(risks.length, 'risk')} found: ${inWords(top.map(({ name }) => `“${name}”`))}.`,
      ),
      ...list(
        top.map(({ effect }) => effect),
        material,
      ),
      ...(bare.length > 0
        ? [
            remark(
              `No control was found for these serious risks: ${inWords(bare.map(({ name }) => `“${name}”`))}.`,
            ),
          ]
        : []),
    ],
  };
}

function fmea(material: Material): Compiled {
  const rows = ranked(material).map(
    ({ number, effect, causes, controls, severity, occurrence, detection, least, most }): Cell[] => [
      label(number),
      ...[[effect], causes, controls].map((claims) => cell(claims, material)),
      ...[severity, occurrence ?? 'unknown', detection, least === most ? least : `${least} to ${most}`].map(
        (value) => ratingCell(String(value), effect, material),
      ),
    ],
  );
  const note =
    'S is severity, O occurrence and D how hard it is to detect, each from 1 to 5 (worst). Code multiplies them into the risk priority number, RPN, which is a range where no source gives a frequency. Risks of severity 5 come first whatever their RPN; the rest go by it, or by the middle of its range.';
  return {
    blocks: table(['No.', 'Failure and effect', 'Causes', 'Controls', 'S', 'O', 'D', 'RPN'], rows),
    note: rows.length > 0 ? note : undefined,
  };
}

function matrix(material: Material): Compiled {
  const risks = ranked(material).slice(0, MOST_DRAWN);
  const plotted = risks.flatMap(({ occurrence, ...risk }) =>
    occurrence === null ? [] : { ...risk, occurrence },
  );
  const left = risks
    .filter(({ occurrence }) => occurrence === null)
    .map(({ name, severity }) => `“${name}” (severity ${severity})`);
  const chart: Block = {
    type: 'chart',
    input: {
      ...{
        chart: 'risk_matrix',
        title: `${ranked(material).length > MOST_DRAWN ? `The first ${MOST_DRAWN} risks` : 'Risks'} by a model's ratings`,
      },
      risks: plotted.map(({ name, number, occurrence, severity }) => ({
        label: name,
        number,
        likelihood: occurrence,
        impact: severity,
      })),
    },
    claim_ids: idsOf(
      plotted.map(({ effect }) => effect),
      material,
    ),
  };
  return {
    blocks: [
      ...(plotted.length > 0 ? [chart] : []),
      ...(left.length > 0
        ? [remark(`Not plotted, since no source says how often they occur: ${inWords(left)}.`)]
        : []),
    ],
  };
}

const readers = [equipped(riskFlagger), causalAnalyzer, scenarioConstructor, priorityScorer];

export const riskAssessment = defineMission({
  id: 'risk_assessment',
  family: 'evaluate',
  name: 'Risk assessment',
  purpose: 'What can go wrong, why, and what controls it: an FMEA table and a risk matrix.',
  example: 'Assess the risks of metformin in older adults with reduced kidney function.',
  specialist: 'drug_safety',
  searchStrategy:
    "Look for harms and their frequency: the label's warnings and adverse reactions, adverse-event reports, recalls, and what is known to prevent each harm.",
  angles: ['adverse effects', 'risk factors'],
  tools: ['rag_search', 'fda_database'],
  instruments: ['statistical_analysis', 'calculator'],
  workers: [...sideBySide(...readers), { worker: evidenceValidator, reads: readers }],
  parts: [failures],
  outline: [
    compiled('bottom_line', 'Bottom line', summary, {
      extract: { kind: 'lead' },
      whenEmpty: 'No risk was found in the sources that were read. That is not evidence that there is none.',
    }),
    compiled('fmea', 'Failure modes and effects', fmea, JUDGED),
    compiled('matrix', 'Risk matrix', matrix),
    { ...LABEL, extract: { kind: 'label' } },
    { ...harms('eight'), author: undefined },
    byWorker(scenarioConstructor),
    byWorker(evidenceValidator),
  ],
  check(finished) {
    const risks = ranked(finished);
    const effects = risks.map(({ effect }) => effect);
    const said = effects.map((effect) => finished.standing(effect)?.text).join(' ');
    return [
      ...unless(finished, ['fmea'], 'No failure mode passed its checks.'),
      ...boxedWarningsUnnamed(said, sourcesOf(effects, finished)).map(
        (subject) => `The analysis has no row for the label's boxed warning on ${subject}.`,
      ),
    ];
  },
});
