import { addDocument, runMission } from '@warrant/testing';
import { useWarrant } from './mission.fixture.js';

export const QUESTION = 'Is zorvatide or allopurinol better for gout?';

export const LIBRARY = {
  'zorvatide-trial.md': `# Zorvatide for gout: a randomised trial

## Methods

We randomly assigned 306 adults with gout to zorvatide and 306 to placebo for 24 weeks.
A gout flare was defined as joint pain that needed treatment.

## Results

Gout flares occurred in 18% of adults on zorvatide.
Gout flares occurred in 31% of adults on placebo.
Zorvatide reduced gout flares by 41% against placebo.
Nausea occurred in 9% of adults on zorvatide.

## Conclusions

Zorvatide was effective for gout, but its safety in children remains unknown.
`,
  'allopurinol-cohort.md': `# Allopurinol for gout: a cohort study

## Methods

We followed 1500 adults with gout who took allopurinol.

## Results

Allopurinol reduced gout flares by 25% against no treatment.
Rash occurred in 3% of adults on allopurinol.
Missed doses of allopurinol were caused by its cost in 12% of adults.

## Conclusions

Allopurinol is cheap and effective for gout.
`,
  'zorvatide-in-mice.md': `# Zorvatide in mice with gout

## Results

Zorvatide did not reduce gout swelling in mice.

## Conclusions

Zorvatide had no effect on gout in mice.
`,
  'zorvatide-label.md': `# Zorvatide tablets

## WARNING: LIVER FAILURE

Zorvatide can cause fatal liver failure.

## Indications and usage

Zorvatide is indicated for gout in adults.

## Contraindications

Zorvatide is contraindicated in patients with an eGFR below 30 mL/min.

## Warnings and precautions

Monthly liver tests detect liver failure with zorvatide early.
`,
};

export async function tenantWithLibrary(warrant) {
  const client = await warrant.tenant();
  for (const [name, text] of Object.entries(LIBRARY)) await addDocument(client, name, text);
  return client;
}

/** One Warrant for a file's tests, where `world.client`'s library is the only evidence. */
export function useLibrary() {
  const world = useWarrant('servers');
  beforeAll(async () => (world.client = await tenantWithLibrary(world.warrant)));
  beforeEach(() => (world.pubmed.papers = []));
  return world;
}

/** Lets a script write claims on the sentences of its own prompt. */
export function pen({ sentences }) {
  const found = (words) => {
    const sentence = sentences.find(({ text }) => text.includes(words));
    if (!sentence) throw new Error(`The prompt has no sentence with "${words}"`);
    return sentence;
  };
  return { found, inferred: (text, words) => ({ ...found(words), text, kind: 'inference' }) };
}

/** A script in which each named prompt gets these fields, and the judge throws out any claim that holds `doubted`. */
export const scripted =
  (replies, doubted = 'doubtful') =>
  (call) => {
    const { name, honest, items } = call;
    if (name === 'claim_verdicts') {
      const verdictOn = (text) => (text.includes(doubted) ? 'contradicted' : 'supported');
      return { verdicts: items.map(({ id, text }) => ({ id, reason: '', verdict: verdictOn(text) })) };
    }
    return { ...honest, ...replies[name]?.(pen(call), call) };
  };

/** A reply that rules on each item of its prompt. */
export const ruling = (rule) => (pen, call) => ({
  verdicts: call.items.map(({ id, text }) => ({ id, ...rule(text, pen) })),
});

/** A report, with each section's content as plain strings. */
export function readable(report) {
  const claims = new Map(report.claims.map(({ claim_id, text }) => [claim_id, text]));
  const textsOf = (ids) => ids.map((id) => claims.get(id)).join(' ');
  const cellText = (cell) =>
    ({
      claims: () => textsOf(cell.claim_ids),
      source: () => report.sources.find(({ source_id }) => source_id === cell.source_id).title,
      rating: () => cell.value,
      not_found: () => (cell.withheld ? 'withheld' : '-'),
    })[cell.type]?.() ?? cell.text;
  const branchText = ({ cells, branches }) => [cells.map(cellText).join(' '), ...branches.map(branchText)];
  const section = (id) => report.sections.find(({ section_id }) => section_id === id);
  const block = (id, type) => section(id)?.blocks.find((one) => one.type === type);
  return {
    ...report,
    section,
    block,
    rows: (id) => block(id, 'table')?.rows.map((row) => row.map(cellText)),
    tree: (id) => block(id, 'tree').branches.map(branchText),
    words: (id) =>
      section(id)
        .blocks.map((one) => one.text ?? textsOf(one.claim_ids ?? []))
        .join(' '),
    lacks: report.gaps.flatMap(({ reason, detail }) => (reason === 'incomplete' ? detail : [])),
  };
}

export async function deliver(client, request, decider) {
  const { session_id, ending, events } = await runMission(client, { goal: QUESTION, ...request }, decider);
  const report = await client.report(session_id);
  expect(report.status).toBe(ending.status);
  return { ...readable(report), session_id, events };
}
