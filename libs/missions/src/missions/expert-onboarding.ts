import { StatedClaim, type Cell } from '@warrant/contracts';
import { z } from 'zod';
import { cell, idsOf, label, nameIn, standing } from '../cells.js';
import { DEFINITION_CUES } from '../cues.js';
import { tierOf } from '../designs.js';
import { definePart, type Compiled, type Material } from '../material.js';
import { defineMission, sideBySide } from '../mission.js';
import { bottomLine, byWorker, compiled, harms, JUDGED, unless } from '../sections.js';
import { Claims, equipped, table } from '../worker.js';
import { comparisonSynthesizer } from '../workers/comparison-synthesizer.js';
import { dataExtractor } from '../workers/data-extractor.js';
import { patternMatcher } from '../workers/pattern-matcher.js';
import { timelineBuilder } from '../workers/timeline-builder.js';

const STAGES = {
  problem: 'The problem',
  practice: 'What is done about it',
  proof: 'How well that works',
  frontier: 'What experts still argue about',
} as const;

const path = definePart({
  id: 'path',
  instructions:
    'a learning path for a capable newcomer, with two to four plain claims at each stage, each building on those before: "problem" (what it is, whom it affects, how it arises), "practice" (the treatments or methods in use), "proof" (the main results) and "frontier" (disputes and open questions).',
  reply: z.object({ problem: Claims, practice: Claims, proof: Claims, frontier: Claims }),
});

const glossary = definePart({
  id: 'glossary',
  instructions:
    'up to twelve terms and abbreviations that the newcomer will meet in this report and that a source explains. "definition" is a claim that holds the term and says what it means, and "term" is copied exactly from it. Define nothing from memory.',
  reply: z.array(z.object({ definition: StatedClaim, term: z.string() })),
});

const papers = definePart({
  id: 'papers',
  instructions:
    'up to six sources that anyone in the field should have read: one claim for each, citing it alone, on what it is and what it established.',
  reply: Claims,
});

function learningPath(material: Material): Compiled {
  const stages = (Object.keys(STAGES) as (keyof typeof STAGES)[]).flatMap((stage) => {
    const claim_ids = idsOf(material.written(path)?.[stage] ?? [], material);
    return claim_ids.length > 0 ? { stage, claim_ids } : [];
  });
  return {
    blocks: stages.map(({ stage, claim_ids }, index) => ({
      type: 'list',
      label: `${index + 1}. ${STAGES[stage]}`,
      claim_ids,
    })),
  };
}

function terms(material: Material): Compiled {
  const entries = (material.written(glossary) ?? []).flatMap(({ term, definition }) =>
    standing([definition], material).map(
      () => [nameIn(term, [definition], material) ?? '', definition] as const,
    ),
  );
  const named = [...new Map(entries.filter(([term]) => term))].sort(([one], [other]) =>
    one.localeCompare(other, 'en'),
  );
  return {
    blocks: table(
      ['Term', 'Meaning'],
      named.map(([term, definition]) => [label(term), cell([definition], material)]),
    ),
  };
}

function readingList(material: Material): Compiled {
  const entries = (material.written(papers) ?? []).flatMap((why) =>
    material
      .sourcesOf(why)
      .slice(0, 1)
      .map((source) => [source, why] as const),
  );
  const rows = [...new Map(entries)]
    .sort(([one], [other]) => tierOf(one) - tierOf(other))
    .map(([{ source_id }, why], index): Cell[] => [
      label(index + 1),
      { type: 'source', source_id },
      cell([why], material),
    ]);
  const note = 'Systematic reviews come first, then trials, then the rest.';
  return { blocks: table(['Order', 'Read', 'Why'], rows), note: rows.length > 1 ? note : undefined };
}

export const expertOnboarding = defineMission({
  id: 'expert_onboarding',
  family: 'understand',
  name: 'Learning path',
  purpose:
    'A way into a field for a capable newcomer: what to learn in what order, a glossary, and the papers to read.',
  example: 'Bring me up to speed on preventing blood clots after surgery.',
  specialist: 'clinical_evidence',
  searchStrategy:
    'Find what teaches: reviews and guidelines that explain the condition and its terms, the pivotal trials, and the label of any drug that is named.',
  angles: ['review', 'guideline'],
  tools: ['rag_search', 'pubmed_search', 'fda_database'],
  instruments: ['formatter'],
  workers: sideBySide(dataExtractor, equipped(comparisonSynthesizer), timelineBuilder, patternMatcher),
  parts: [path, glossary, papers],
  outline: [
    bottomLine(
      'Two or three claims in plain words: what a newcomer must know of this field if they remember nothing else.',
    ),
    compiled('path', 'Learning path', learningPath, JUDGED),
    compiled('glossary', 'Glossary', terms, {
      extract: { kind: 'cues', cues: DEFINITION_CUES },
      whenEmpty: 'No definition was drawn from the sources that were read.',
    }),
    compiled('papers', 'Key papers', readingList, { ...JUDGED, extract: { kind: 'cards' } }),
    byWorker(timelineBuilder, { heading: 'How the field got here', extract: { kind: 'timeline' } }),
    harms('four'),
  ],
  check: (finished) => [
    ...unless(finished, ['path'], 'No stage of the learning path passed its checks.'),
    ...unless(finished, ['papers'], 'No key paper passed its checks.'),
  ],
});
