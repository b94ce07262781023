import { StatedClaim, type Cell, type SessionSource } from '@warrant/contracts';
import { closestSentences } from '@warrant/evidence';
import { z } from 'zod';
import { cell, label, NOT_FOUND, quote, quotesOn, standing, blank } from '../../cells.js';
import { bySource, unruled, verdictsOf } from '../../lanes.js';
import { definePart, type Compiled, type Material } from '../../material.js';
import { listed } from '../../prompts/prompt.js';
import { Claims, ratingCell, selfRating, specialised, table } from '../../worker.js';
import { dataExtractor } from '../../workers/data-extractor.js';
import { Bias, Design, qualityAssessor } from '../../workers/quality-assessor.js';
import { screened, usable } from './screening.js';

const LANES = { arms: 8, grades: 4 };

const Arms = z.object({
  arms: z.array(z.object({ arm: StatedClaim, outcomes: Claims })),
  between_arms: Claims,
});
const Appraisal = z.object({
  methods: StatedClaim.nullable(),
  design: Design,
  concern: StatedClaim.nullable(),
  risk_of_bias: Bias,
  bearing: z.enum(['direct', 'indirect']),
});

const ARMS = `- arms: one entry for each group that the study reports, the control last. A study with no groups has one. A review or meta-analysis has none. "arm" is a short claim on what that group got or was, with its size if stated. "outcomes" are up to three short claims with that group's own figures: the outcome that answers the question first, then harms. Leave them empty if the source gives only a comparison, and leave out any other outcome that the question does not ask about.
- between_arms: up to two claims with the effect between groups, and its interval. For a review, up to four: one for each pooled estimate that answers the question, with what was compared and in what kind of study.`;

const APPRAISAL = `- methods: one short claim with its design, who was studied and how many, and for how long.
- design: what the study did, not what it calls itself or reviews; "not_stated" rather than a guess. For a label or a registry entry, that of the trial which it reports.
- concern: one claim on what could most bias its result, or null. It is an inference unless the source says so itself.
- risk_of_bias: "low" only if the text shows the safeguards; "cannot_tell" when it is too thin to show them either way.
- bearing: "indirect" if it studied a wider class, a stand-in outcome or people other than those asked about; say how in the concern.`;

const EVERY_SOURCE =
  'Return one verdict for every numbered source above, with its id (such as "C1"). Each claim cites that source alone.';

export const armExtractor = specialised(dataExtractor, {
  task: 'study_arms',
  description: 'Extracts the results of each included study, arm by arm.',
  tools: [],
  instructions: `You are the data extractor of an evidence review. ${EVERY_SOURCE}\n${ARMS}`,
  reply: z.object({ verdicts: z.array(z.object({ id: z.string(), ...Arms.shape })), ...selfRating }),
  lanes: () => LANES.arms,
  assign: ({ sources }, lane) => bySource(sources.filter(usable), lane, LANES.arms, 5),
  check: unruled,
});

export const appraiser = specialised(qualityAssessor, {
  task: 'study_appraisal',
  description: "Appraises each included study's design and risk of bias. Code grades it from those.",
  tools: [],
  instructions: `You are the quality assessor of an evidence review. ${EVERY_SOURCE}\n${APPRAISAL}`,
  reply: z.object({ verdicts: z.array(z.object({ id: z.string(), ...Appraisal.shape })), ...selfRating }),
  lanes: () => LANES.grades,
  assign: ({ sources }, lane) => bySource(sources.filter(usable), lane, LANES.grades),
  check: unruled,
});

/** The workers never read a source that screening left out, so the writer does when a reviewer puts it back. */
export const putBack = definePart({
  id: 'put_back',
  instructions: `one entry for each source that a reviewer has put back, which is rare: leave it empty unless you are told of one above. Each claim cites that source alone.\n${`${APPRAISAL}\n${ARMS}`.replace(/^/gm, '  ')}`,
  reply: z.array(z.object({ ...Appraisal.shape, ...Arms.shape })),
  context: ({ screening }) =>
    listed('A reviewer has put these sources back, so they count as included', screening.overruled),
});

const GRADES = ['high', 'moderate', 'low', 'very low'];

const STARTING_GRADE: Record<z.infer<typeof Design>, number> = {
  ...{
    systematic_review: 0,
    randomised_trial: 0,
    non_randomised_trial: 2,
    cohort: 2,
    case_control: 2,
    cross_sectional: 3,
  },
  ...{ case_series: 3, animal_or_cell: 3, narrative_or_opinion: 3, not_stated: 3 },
};

/** An observational study starts low because of its biases, so only a high risk lowers it further. */
function gradeOf({ design, risk_of_bias, bearing }: z.infer<typeof Appraisal>): number {
  const start = STARTING_GRADE[design];
  const lowered = { low: 0, some_concerns: 1, cannot_tell: 1, high: 2 }[risk_of_bias];
  const steps = Math.max(0, lowered - Math.sign(start)) + Number(bearing === 'indirect');
  return Math.min(GRADES.length - 1, start + steps);
}

const HOW_GRADED =
  "Code grades each study from a model's appraisal. Systematic reviews and randomised trials start high, and fall one step for some or unknown risk of bias and two for a high risk. Other trials, cohort and case-control studies start low, and fall one step for a high risk. All else is very low. A study that bears only indirectly on the question falls one step more. It is a grade of one study, and no GRADE rating of the whole evidence.";

interface Study extends Partial<z.infer<typeof Arms>> {
  source_id: string;
  appraisal?: z.infer<typeof Appraisal>;
  grade: number;
}

const includedIn = (material: Material): SessionSource[] =>
  screened(material).flatMap(({ source, state }) => (state === 'excluded' ? [] : source));

/** A claim goes only in the row of the one source that it cites. */
const own = (claims: (StatedClaim | null | undefined)[], source_id: string, material: Material) =>
  standing(claims, material).filter((claim) =>
    material.sourcesOf(claim).every((one) => one.source_id === source_id),
  );

export function studiesIn(material: Material): Study[] {
  const [arms, appraisals] = [verdictsOf(material, armExtractor), verdictsOf(material, appraiser)];
  const studies = includedIn(material).map(({ source_id }): Study => {
    const written = material.screening.overruled.includes(source_id)
      ? material.written(putBack)?.find(({ methods }) => methods?.evidence[0]?.startsWith(`${source_id}.`))
      : undefined;
    const appraisal = appraisals.get(source_id) ?? written;
    const isGraded = appraisal && own([appraisal.methods], source_id, material).length > 0;
    return {
      ...(arms.get(source_id) ?? written),
      source_id,
      appraisal,
      grade: isGraded ? gradeOf(appraisal) : GRADES.length,
    };
  });
  return studies.sort((one, other) => one.grade - other.grade);
}

export function gradedStudies(material: Material): Compiled {
  const rows = studiesIn(material).map(({ source_id, appraisal, grade }): Cell[] => {
    const [methods] = own([appraisal?.methods], source_id, material);
    const rated = (value?: string) =>
      methods && value ? ratingCell(value, methods, material) : label('not graded');
    return [
      { type: 'source', source_id },
      cell([methods], material, blank([appraisal?.methods])),
      rated(appraisal?.risk_of_bias),
      rated(appraisal?.bearing === 'indirect' ? `${GRADES[grade] ?? ''} (indirect)` : GRADES[grade]),
      cell(
        own([appraisal?.concern], source_id, material),
        material,
        blank([appraisal?.concern], label('none stated')),
      ),
    ];
  });
  return {
    blocks: table(['Study', 'Methods', 'Risk of bias', 'Grade', 'Main concern'], rows),
    note: rows.length > 0 ? HOW_GRADED : undefined,
  };
}

export function resultsByArm(material: Material): Compiled {
  if (material.mode === 'extractive') return quotedResults(material);
  const rows = studiesIn(material).flatMap(
    ({ source_id, appraisal, grade, arms = [], between_arms = [] }) => {
      const of = (claims: StatedClaim[], silence?: Cell) =>
        cell(own(claims, source_id, material), material, blank(claims, silence));
      const [methods] = own([appraisal?.methods], source_id, material);
      const graded = methods && GRADES[grade];
      const study: Cell[] = [
        { type: 'source', source_id },
        methods && graded ? ratingCell(graded, methods, material) : label('not graded'),
      ];
      const effects = own(between_arms, source_id, material);
      // Abstracts often give a ratio, and no figure for either arm.
      const noOutcome = effects.length > 0 ? label('see between arms') : NOT_FOUND;
      const isReview = appraisal?.design === 'systematic_review';
      const results = [
        // A review pools comparisons, so it has an arm only where it gives that arm a figure.
        ...arms
          .map(({ arm, outcomes }) => [of([arm]), of(outcomes, noOutcome)])
          .filter(([, outcome]) => !isReview || outcome?.type === 'claims'),
        ...(isReview
          ? effects.map((effect) => [label('Across studies'), of([effect])])
          : [[label('Between arms'), of(effects)]]),
      ].filter((cells) => cells.some(({ type }) => type === 'claims'));
      return (results.length > 0 ? results : [[NOT_FOUND, NOT_FOUND]]).map((cells) => [...study, ...cells]);
    },
  );
  return { blocks: table(['Study', 'Grade', 'Arm', 'Result'], rows) };
}

function quotedResults(material: Material): Compiled {
  const rows = includedIn(material).map((source): Cell[] => {
    const card = quotesOn(material.goal, [source], { kind: 'cards' });
    const closest = closestSentences(source.snapshot, material.goal).filter(({ role }) => role !== 'heading');
    return [
      { type: 'source', source_id: source.source_id },
      cell(card.length > 0 ? card : [quote(source, closest.slice(0, 1))], material),
    ];
  });
  const note =
    'Sorting these results by arm calls for judgement, which a digest of quotations does not make.';
  return { blocks: table(['Study', 'In its own words'], rows), note: rows.length > 0 ? note : undefined };
}
