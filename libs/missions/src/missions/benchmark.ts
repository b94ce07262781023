import { capitalise, StatedClaim, type CallWish } from '@warrant/contracts';
import { counted, drugNames, sentencesOf, withContext } from '@warrant/evidence';
import { z } from 'zod';
import { cell, label, mentions, nameIn, quote, quotesOn, standing } from '../cells.js';
import { HARM_CUES } from '../cues.js';
import type { Given } from '../given.js';
import { criteriaIn, MOST_CRITERIA } from '../goal-lists.js';
import { listInput } from '../inputs.js';
import { definePart, type Compiled, type Material } from '../material.js';
import { defineMission, sideBySide } from '../mission.js';
import { listed, numberedList } from '../prompts/prompt.js';
import { bottomLine, byWorker, compiled, harms, LABEL, NEEDS_JUDGEMENT, written } from '../sections.js';
import { equipped, table, type Entry } from '../worker.js';
import { comparisonSynthesizer } from '../workers/comparison-synthesizer.js';
import { dataExtractor } from '../workers/data-extractor.js';
import { patternMatcher } from '../workers/pattern-matcher.js';
import { priorityScorer } from '../workers/priority-scorer.js';
import { qualityAssessor } from '../workers/quality-assessor.js';
import { registeredTrials } from './records/trials.js';

const MOST_PRODUCTS = 8;

/** Each with what a digest looks for: a heading of the product's label, or else words in a study. */
const STANDARD_CRITERIA: Record<string, { asked: RegExp; heading?: RegExp; cues: string[] }> = {
  'use and population': {
    asked: /^use\b|indicat/i,
    heading: /indications/i,
    cues: ['indicated', 'approved for'],
  },
  efficacy: {
    asked: /effica|effective|benefit/i,
    cues: ['reduc', 'effective', 'efficacy', 'superior', 'noninferior', 'surviv'],
  },
  safety: { asked: /safety|harm|side effect/i, heading: /^(?:boxed )?warnings?:/i, cues: HARM_CUES },
  'dosing studied': { asked: /\bdos[ei]/i, heading: /dosage and administration|posology/i, cues: ['mg'] },
  'regulatory status': {
    asked: /regulat|approval/i,
    cues: ['approv', 'authoris', 'authoriz', 'withdrawn', 'recall'],
  },
};

const products = listInput(
  'products',
  'What to compare. Without it, those that the goal names, or else those that the sources most speak of.',
  MOST_PRODUCTS,
  2,
);

const criteria = listInput(
  'criteria',
  'What to compare them on. Without it, those that the goal lists, or else use, efficacy, safety, dosing and regulatory status.',
  MOST_CRITERIA,
);

function criteriaOf(given: Given): string[] {
  const asked = given.input(criteria) ?? Object.keys(criteriaIn(given.goal) ?? {});
  return asked.length > 0 ? asked : Object.keys(STANDARD_CRITERIA);
}

const productsNamed = (given: Given): string[] =>
  given.input(products) ?? drugNames(given.goal).slice(0, MOST_PRODUCTS);

const cells = definePart({
  id: 'cells',
  instructions: `the cells of the comparison: for each product and criterion on which the evidence has something, one or two findings. If no products are listed above, or the question names others or a whole class, add those that it names or that the sources most speak of, ${MOST_PRODUCTS} at most. Leave a cell out rather than fill it with a class effect, another product's result, or a trial's plan. Code tabulates each registered trial's sponsor, phase, status and primary outcome, so do not repeat those.
  - criterion: its number in the list above.
  - finding: one short claim that names the product, with the study's own comparator, population and time frame.
  - product: its name, copied exactly from the claim and spelt the same way each time.`,
  reply: z.array(z.object({ criterion: z.int(), finding: StatedClaim, product: z.string() })),
  context: (findings) => [
    ...listed('Products', productsNamed(findings)),
    numberedList('Criteria', criteriaOf(findings)),
  ],
});

/** By product, then by criterion. A claim goes only in the row of a product that it, or its source's title, names. */
function writtenGrid(material: Material): Map<string, Entry[][]> {
  const blank = () => criteriaOf(material).map((): Entry[] => []);
  const grid = new Map(productsNamed(material).map((name) => [name, blank()]));
  for (const { criterion, finding, product } of material.written(cells) ?? []) {
    const text = material.standing(finding)?.text;
    if (text === undefined || criterion < 1 || criterion > criteriaOf(material).length) continue;
    const titles = material.sourcesOf(finding).map(({ snapshot }) => snapshot.title);
    // The longest first, so that "Zorvatide XR" is not taken for "Zorvatide".
    const known = [...grid.keys()]
      .filter((name) => [text, ...titles].some((one) => mentions(one, name)))
      .sort((one, other) => other.length - one.length);
    const isOpen = !material.input(products) && grid.size < MOST_PRODUCTS && mentions(text, product);
    const row =
      known.find((name) => mentions(product, name)) ??
      known.findLast((name) => mentions(name, product)) ??
      (isOpen ? nameIn(product, [finding], material) : undefined) ??
      (known.length === 1 && !mentions(text, product) ? known[0] : undefined);
    if (row === undefined) continue;
    if (!grid.has(row)) grid.set(row, blank());
    grid.get(row)?.[criterion - 1]?.push(finding);
  }
  return grid;
}

function quotedGrid(material: Material): Map<string, Entry[][]> {
  const named = productsNamed(material);
  const titled = material.sources.flatMap(({ snapshot }) => drugNames(snapshot.title));
  const count = (name: string) => titled.filter((one) => one === name).length;
  const commonest = [...new Set(titled)].sort((one, other) => count(other) - count(one));
  const names = named.length > 1 ? named : [...new Set([...named, ...commonest])].slice(0, MOST_PRODUCTS);
  const rowOf = (name: string) => {
    const about = material.sources.filter(({ snapshot }) => mentions(snapshot.text, name));
    return criteriaOf(material).map((criterion) => {
      const { heading, cues = [criterion] } =
        Object.values(STANDARD_CRITERIA).find(({ asked }) => asked.test(criterion)) ?? {};
      const labelled = about.flatMap((source) => {
        const under = sentencesOf(source.snapshot).filter(
          ({ role, section }) => role !== 'heading' && section.some((one) => heading?.test(one)),
        );
        const first = under.find(({ text }) => mentions(text, name) && !text.endsWith(':'));
        return (
          (mentions(source.snapshot.title, name) &&
            first &&
            quote(source, withContext(source.snapshot, first))) ||
          []
        );
      });
      const studied = () =>
        quotesOn(name, about, { kind: 'cues', cues }).filter(({ text }) => mentions(text, name));
      return (labelled.length > 0 ? labelled : studied()).slice(0, 1);
    });
  };
  return new Map(names.map((name) => [name, rowOf(name)]));
}

const gridOf = (material: Material) =>
  material.mode === 'model' ? writtenGrid(material) : quotedGrid(material);

function comparison(material: Material): Compiled {
  const rows = [...gridOf(material)].map(([name, row]) => [
    label(capitalise(name)),
    ...row.map((claims) => cell(claims, material)),
  ]);
  const all = rows.flatMap((row) => row.slice(1));
  const filled = all.filter(({ type }) => type === 'claims').length;
  const note = [
    `${filled} of ${counted(all.length, 'cell')} could be cited.`,
    'Figures from different studies cannot be set against one another, so the products are not ranked.',
    ...(material.mode === 'extractive'
      ? ['Each cell quotes a sentence that holds the words; whether it is the best one calls for judgement.']
      : []),
  ].join(' ');
  return {
    blocks: table(['Product', ...criteriaOf(material).map(capitalise)], rows),
    note: rows.length > 0 ? note : undefined,
  };
}

export const benchmark = defineMission({
  id: 'benchmark',
  family: 'evaluate',
  name: 'Benchmark',
  purpose:
    'Products set against the same criteria, every cell cited or marked as not found, with their registered trials.',
  example: 'Compare apixaban, rivaroxaban and warfarin on efficacy, bleeding and dosing.',
  specialist: 'market_intelligence',
  inputs: [products, criteria],
  searchStrategy:
    'Give every product the same searches, so that none looks better for having been looked for harder: its label, its main trials, and any head-to-head study.',
  angles: ['versus', 'adverse effects'],
  tools: ['rag_search', 'pubmed_search', 'clinical_trial_search', 'fda_database', 'web_search'],
  depth: 25,
  instruments: ['statistical_analysis'],
  calls: (given) =>
    productsNamed(given).map((query): CallWish => ({
      tool: 'rag_search',
      query,
      purpose: 'One of the products',
    })),
  told: (given) => [
    ...listed('Products to compare', given.input(products) ?? []),
    ...listed('Criteria', given.input(criteria) ?? []),
  ],
  workers: sideBySide(
    equipped(comparisonSynthesizer),
    dataExtractor,
    patternMatcher,
    qualityAssessor,
    priorityScorer,
  ),
  parts: [cells],
  outline: [
    bottomLine(
      'Two to four claims on the differences between the products that matter most. Call one better than another only on a study that compared them.',
    ),
    compiled('comparison', 'Products by criteria', comparison, {
      whenEmpty: 'No product was named or found.',
    }),
    written(
      'head_to_head',
      'Direct comparisons',
      'Up to six results from studies that set these products against one another.',
      {
        extract: NEEDS_JUDGEMENT,
        whenEmpty: 'No study that compares the products directly was found.',
      },
    ),
    compiled('trials', 'Registered trials', registeredTrials),
    harms('four'),
    LABEL,
    byWorker(qualityAssessor),
  ],
  check(finished) {
    if (finished.mode === 'extractive' || finished.claims === 0) return [];
    const cited = [...gridOf(finished).values()].filter((row) => standing(row.flat(), finished).length > 0);
    return cited.length < 2
      ? ['Fewer than two products have a cited cell, so there is nothing to compare.']
      : [];
  },
});
