import { StatedClaim, type Cell } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { z } from 'zod';
import { asInference, cell, excerpt, inWords, label, list, nameIn, NOT_FOUND, remark } from '../../cells.js';
import { listInput } from '../../inputs.js';
import { definePart, type Compiled, type Material } from '../../material.js';
import { defineMission, sideBySide } from '../../mission.js';
import { numberedList } from '../../prompts/prompt.js';
import { compiled, harms, JUDGED, unless, WHAT_WAS_FOUND } from '../../sections.js';
import { ratingCell, table } from '../../worker.js';
import { comparisonSynthesizer } from '../../workers/comparison-synthesizer.js';
import { objectionExplorer } from '../../workers/objection-explorer.js';
import { patternMatcher } from '../../workers/pattern-matcher.js';
import { riskFlagger } from '../../workers/risk-flagger.js';
import { closestPassage } from '../checking/passages.js';

const MOST_DESIGNS = 4;

const demanded = listInput(
  'requirements',
  'What any design must do. Without it, requirements are drawn from the evidence.',
  12,
);

const design = definePart({
  id: 'design',
  instructions: `two to ${MOST_DESIGNS} designs that differ in kind, held against the same requirements. Do not count or choose: code does.
  - requirements: empty if requirements are listed above. Otherwise four to seven, numbered from 1 in your order. Each is an inference ("The design must…") that cites the evidence which calls for it; "need" is "must" only if a design that fails it is useless or unsafe.
  - designs: "description" is an inference on what would be done, citing where such a thing was tried. "name" is two to five words copied exactly from it.
  - fits: one for each requirement, by its "number". "basis" is one short claim on why the design meets it, partly meets it or fails it. Leave a requirement out when the evidence cannot say.`,
  reply: z.object({
    requirements: z.array(z.object({ requirement: StatedClaim, need: z.enum(['must', 'should']) })),
    designs: z.array(
      z.object({
        description: StatedClaim,
        name: z.string(),
        fits: z.array(
          z.object({ number: z.int(), basis: StatedClaim, fit: z.enum(['meets', 'partly', 'fails']) }),
        ),
      }),
    ),
  }),
  context(findings) {
    const requirements = findings.input(demanded);
    return requirements ? [numberedList('Requirements', requirements)] : [];
  },
});

const POINTS = { meets: 1, partly: 0.5, fails: 0 };

/** Each keeps the number by which the designs refer to it. */
function requirementsOf(material: Material): { number: number; isMust: boolean; wording: Cell }[] {
  const given = material
    .input(demanded)
    ?.map((text, index) => ({ number: index + 1, isMust: true, wording: excerpt(text) }));
  const drawn = given ? [] : (material.written(design)?.requirements ?? []);
  return (
    given ??
    drawn
      .map(({ requirement, need }, index) => ({
        number: index + 1,
        isMust: need === 'must',
        wording: cell([asInference(requirement)], material),
      }))
      .filter(({ wording }) => wording.type === 'claims')
  );
}

/** Those that fail no must come first, then those that are shown to meet the most. */
function designsOf(material: Material) {
  const requirements = requirementsOf(material);
  return (material.written(design)?.designs ?? [])
    .map((one) => ({ ...one, description: asInference(one.description) }))
    .filter(({ description }) => material.standing(description))
    .map(({ description, name, fits: offered }, index) => {
      const fits = requirements.map(({ number }) =>
        offered.find((fit) => fit.number === number && material.standing(fit.basis)),
      );
      const musts = (fit: string | undefined) =>
        requirements.flatMap(({ isMust }, row) => (isMust && fits[row]?.fit === fit ? row + 1 : []));
      return {
        ...{ description, fits, name: nameIn(name, [description], material) ?? `Design ${index + 1}` },
        failed: musts('fails'),
        open: [...musts('partly'), ...musts(undefined)].sort((one, other) => one - other),
        points: fits.reduce((sum, fit) => sum + (fit ? POINTS[fit.fit] : 0), 0),
      };
    })
    .sort(
      (one, other) =>
        Math.sign(one.failed.length) - Math.sign(other.failed.length) || other.points - one.points,
    );
}

const numbers = (rows: number[]) => `requirement${rows.length > 1 ? 's' : ''} ${inWords(rows.map(String))}`;

function summary(material: Material): Compiled {
  const designs = designsOf(material);
  const [best, next] = designs;
  if (!best) return { blocks: [] };
  const total = requirementsOf(material).length;
  const isViable = best.failed.length === 0;
  const words = [
    isViable
      ? `On a model's ratings, “${best.name}” fits best of ${counted(designs.length, 'design')}, with ${best.points} of ${counted(total, 'point')}${next?.failed.length === 0 && next.points === best.points ? `, level with “${next.name}”` : ''}.`
      : "On a model's ratings, every design fails a requirement that it must meet.",
    ...(isViable && best.open.length > 0
      ? [`It is not yet shown to meet ${numbers(best.open)} in full.`]
      : []),
    ...designs.flatMap(({ name, failed }) =>
      failed.length > 0 ? `“${name}” fails ${numbers(failed)}.` : [],
    ),
  ];
  return { blocks: [remark(words.join(' ')), ...(isViable ? list([best.description], material) : [])] };
}

function matrix(material: Material): Compiled {
  if (material.mode === 'extractive') {
    const rows = (material.input(demanded) ?? []).map((text) => [
      excerpt(text),
      cell([closestPassage(text, material.sources)], material),
    ]);
    return {
      blocks: table(['Requirement', 'Closest passage'], rows),
      note: 'Designing calls for judgement, which a digest of quotations does not make.',
    };
  }
  const designs = designsOf(material);
  const rows = requirementsOf(material).map(({ isMust, wording }, row) => [
    ...[label(row + 1), wording, label(isMust ? 'Must' : 'Should')],
    ...designs.map(({ fits }) =>
      fits[row] ? ratingCell(fits[row].fit, fits[row].basis, material) : NOT_FOUND,
    ),
  ]);
  if (designs.length === 0 || rows.length === 0) return { blocks: [] };
  const note =
    'Code gives a point for each requirement that is met, and half for one that is partly met. A design that fails a must comes last.';
  return { blocks: table(['No.', 'Requirement', 'Need', ...designs.map(({ name }) => name)], rows), note };
}

const described = (material: Material): Compiled => ({
  blocks: designsOf(material).flatMap(({ name, description, fits }) => [
    ...list([description], material, name),
    ...table(
      ['Requirement', 'Fit', 'Why'],
      fits.flatMap((fit, row) =>
        fit ? [[label(row + 1), ratingCell(fit.fit, fit.basis, material), cell([fit.basis], material)]] : [],
      ),
    ),
  ]),
});

export const solutionDesign = defineMission({
  id: 'solution_design',
  family: 'solve',
  name: 'Solution design',
  purpose: 'Several designs for solving a problem, each held against the same requirements.',
  example: 'Design a programme to raise the use of clot prevention on our surgical wards.',
  specialist: 'clinical_evidence',
  inputs: [demanded],
  searchStrategy:
    'Find what has been tried against this problem and how it fared, failures included, and the constraints that any solution must keep.',
  angles: ['intervention', 'implementation'],
  tools: ['rag_search', 'pubmed_search', 'clinical_trial_search', 'patent_search', 'web_search'],
  workers: sideBySide(patternMatcher, comparisonSynthesizer, riskFlagger, objectionExplorer),
  parts: [design],
  outline: [
    compiled('bottom_line', 'Bottom line', summary, { ...JUDGED, extract: { kind: 'lead' } }),
    compiled('matrix', 'Designs against requirements', matrix, { whenEmpty: JUDGED.whenEmpty }),
    compiled('designs', 'The designs', described),
    WHAT_WAS_FOUND,
    harms('four'),
  ],
  check: (finished) => [
    ...unless(finished, ['matrix'], 'No design could be held against a requirement.'),
    ...(designsOf(finished).length === 1
      ? ['Only one design passed its checks, so it has been compared with no other.']
      : []),
  ],
});
