import { z } from 'zod';
import { findWorker, missionFor, missions, specialistByWords, workers } from './index.js';

/** A claim that cites these sources; with none, one that fails the coded checks. */
const claim = (text, sources = ['S1'], kind = 'finding') => ({
  text,
  kind,
  evidence: sources.map((id) => `${id}.1`),
});
const checking = { items: 2, sourcesOf: ({ evidence }) => evidence.map((id) => id.split('.')[0]) };
const [good, other, bad] = [claim('One.'), claim('Two.', ['S2']), claim('Invented in 1999.', [])];
const both = claim('Both.', ['S1', 'S2'], 'inference');
const scenario = (text) => ({ drivers: [good], outcome: claim(text), signpost: null });
const scored = (impact) => ({ issue: good, impact, certainty: 3, urgency: 3, tractability: 3 });
const study = { basis: good, design: 'cohort', concerns: [], risk_of_bias: 'low' };
const verdict = (id) => ({ id, verdict: 'supported', contrary_finding: null });

/** For each worker: a sound reply, and a change that its own check must catch. */
const CASES = {
  data_extractor: [
    { studies: [{ population: null, comparison: null, result: good, harms: null }] },
    { studies: [{ population: good, comparison: null, result: bad, harms: null }] },
  ],
  document_processor: [
    { documents: [{ scope: good, key_points: [good] }] },
    { documents: [{ scope: good, key_points: [other] }] },
  ],
  citation_manager: [
    { citations: [{ statement: good, standing: 'synthesis' }] },
    { citations: [{ statement: both, standing: 'synthesis' }] },
  ],
  quality_assessor: [{ studies: [study] }, { studies: [{ ...study, risk_of_bias: 'high' }] }],
  comparison_synthesizer: [
    { head_to_head: [good], disagreements: [both], explanations: [] },
    { head_to_head: [both] },
  ],
  timeline_builder: [
    { events: [claim('In 2009, it began.')] },
    { events: [claim('In 1999, it began.', [])] },
  ],
  pattern_matcher: [
    { recurring: [both], modifiers: [], isolated: [] },
    { recurring: [claim('Always.', ['S1'], 'inference')] },
  ],
  gap_detector: [
    { stated: [good], implied: [] },
    { implied: [claim('No trial has tested children.', ['S1'], 'inference')] },
  ],
  risk_flagger: [
    { risks: [{ risk: good, severity: 'fatal_or_life_threatening', likelihood: 'rare', mitigation: null }] },
    { risks: [{ risk: bad, severity: 'fatal_or_life_threatening', likelihood: 'rare', mitigation: null }] },
  ],
  evidence_validator: [{ verdicts: [verdict('C1'), verdict('C2')] }, { verdicts: [verdict('C1')] }],
  hypothesis_generator: [
    { hypotheses: [{ observations: [good], hypothesis: other, test: both, plausibility: 'low' }] },
    { hypotheses: [{ observations: [], hypothesis: other, test: both, plausibility: 'low' }] },
  ],
  causal_analyzer: [
    { links: [{ link: good, support: [other], against: [], grounds: 'consistent_association' }] },
    { links: [{ link: good, support: [good], against: [], grounds: 'consistent_association' }] },
  ],
  scenario_constructor: [
    { favourable: scenario('Well.'), expected: scenario('So so.'), adverse: scenario('Badly.') },
    { adverse: scenario('Well.') },
  ],
  objection_explorer: [
    { contrary_evidence: [good], harms: [], weaknesses: [bad] },
    { contrary_evidence: [bad] },
  ],
  priority_scorer: [{ issues: [1, 3, 5].map(scored) }, { issues: [3, 3, 3].map(scored) }],
};

it('has a case below for each of the fifteen workers', () => {
  expect(workers.map(({ id }) => id)).toEqual(Object.keys(CASES));
});

describe.each(Object.entries(CASES))('%s', (id, [sound, spoilt]) => {
  const worker = findWorker(id);
  const reply = (...parts) => worker.reply.parse(Object.assign({ confidence: 'high' }, ...parts));

  it('passes a sound reply and faults a spoilt one', () => {
    expect(worker.check(reply(sound), checking)).toBeUndefined();
    expect(worker.check(reply(sound, spoilt), checking)).toEqual(expect.any(String));
  });

  it('can put no words in a report except as claims', () => {
    const freeText = (schema, name) => {
      if (schema.properties?.evidence) return [];
      if (schema.type === 'string') return schema.enum ? [] : [name];
      const members = [
        ...Object.entries(schema.properties ?? {}),
        ...[schema.items ?? [], schema.anyOf ?? []].flat().map((one) => [name, one]),
      ];
      return members.flatMap(([field, member]) => freeText(member, field));
    };
    // A verdict's id only points at a note.
    expect(freeText(z.toJSONSchema(worker.reply), '').filter((name) => name !== 'id')).toEqual([]);
  });
});

const presented = (id, reply) => {
  const presenting = {
    enter: ({ text }) => text,
    sourcesOf: ({ evidence }) => [
      { source_id: evidence[0].split('.')[0], snapshot: { facts: { published: '2015-04' } } },
    ],
  };
  return findWorker(id).section.present(reply, presenting);
};

it("dates an event by its own words, or else by its source's year, and orders them", () => {
  const events = [claim('A trial of 2000 adults was published.'), claim('In March 2009, it was approved.')];
  expect(presented('timeline_builder', { events })[0].entries.map(({ date }) => date)).toEqual([
    '2009',
    '2015',
  ]);
});

it('puts each cell of the evidence table in the row of the source that it cites', () => {
  const [{ rows }] = presented('data_extractor', {
    studies: [{ population: good, comparison: null, result: other, harms: null }],
  });
  expect(
    rows.map(([{ source_id }, ...cells]) => [source_id, cells.flatMap(({ claim_ids = [] }) => claim_ids)]),
  ).toEqual([
    ['S1', ['One.']],
    ['S2', ['Two.']],
  ]);
});

it('runs an added validator after every other worker', () => {
  const { workers: steps } = missionFor('deep_dive', {
    goal: '',
    extra_workers: ['evidence_validator', 'risk_flagger', 'gap_detector'],
  });
  expect(steps.at(-1).reads).toEqual(steps.slice(0, -1).map(({ worker }) => worker));
  expect(steps).toHaveLength(8);
});

it.each([
  ['Do statins work in the elderly?', 'clinical_evidence'],
  ['What adverse events and warnings does warfarin have?', 'drug_safety'],
  ['When did the FDA approve the first biosimilar?', 'regulatory_affairs'],
  ['The competitive landscape for obesity drugs', 'market_intelligence'],
  ['Gene therapy in haemophilia', 'gene_therapist'],
])('routes "%s" to %s', (goal, id) => {
  const agents = [
    {
      id: 'gene_therapist',
      name: 'Gene therapist',
      description: 'Gene therapy, vectors and haemophilia',
      instructions: '',
    },
  ];
  expect(specialistByWords({ goal, agents }, missions[0])).toBe(id);
});
