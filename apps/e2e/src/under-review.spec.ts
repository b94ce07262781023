import { addDocument, runMission } from '@warrant/testing';
import { deliver, ruling, scripted, tenantWithLibrary, useLibrary } from './deliverables.fixture.js';

const world = useLibrary();

const attach = async (own, name, text) => (await addDocument(own, name, text)).document_id;

it('is shown to no model that can write an outside query unasked', async () => {
  const own = await world.warrant.tenant();
  const document_ids = [await attach(own, 'draft.md', 'Our secret quenzafol cleared gout.')];
  const feedback = ['Search more widely.'];
  await runMission(own, { mission: 'critique', goal: 'Check this on gout.', document_ids }, () =>
    feedback.length > 0 ? { approved: false, feedback: feedback.pop() } : { approved: true },
  );
  const prompts = world.model.calls.flatMap(({ name, prompt }) =>
    ['plan', 'review'].includes(name) ? prompt : [],
  );
  expect(prompts.length).toBeGreaterThan(2);
  expect(prompts.join()).not.toContain('quenzafol');
});

it.each([
  [
    'plain.txt',
    '1. The label must warn of liver failure\n2. Trials must be randomised. They may be open.\n3. Nausea must be reported',
  ],
  [
    'bare.csv',
    'R1,The label must warn of liver failure\nR2,Trials must be randomised\nR3,Nausea must be reported\n',
  ],
  [
    'parts.md',
    '# List\n\n- The label must warn of liver failure.\n\n## References\n\n- Trials must be randomised. They may be open.\n- Nausea must be reported.',
  ],
])('loses no requirement of %s, and splits none', async (name, text) => {
  const requirements = await attach(world.client, name, text);
  const report = await deliver(world.client, {
    mission: 'compliance_check',
    goal: 'Check zorvatide.\n- due on Friday',
    inputs: { requirements },
  });
  await world.client.json('DELETE', `/api/documents/${requirements}`);
  expect(report.rows('matrix').map(([, requirement]) => requirement.match(/liver|Trials|Nausea/g))).toEqual([
    ['liver'],
    ['Trials'],
    ['Nausea'],
  ]);
});

it('is the file that the goal names, has its bold claims checked, and fails where a reviewer had to reword it', async () => {
  const own = await tenantWithLibrary(world.warrant);
  const document_ids = [
    await attach(
      own,
      'leaflet.md',
      '# Leaflet\n\n**Zorvatide cuts gout flares by 90%**\n\nNausea occurred in 9% of children on zorvatide.',
    ),
    await attach(
      own,
      'accepted-manuscript.md',
      '# Zorvatide\n\nNausea occurred in 9% of adults on zorvatide.',
    ),
  ];
  world.model.script = scripted({
    draft_verdicts: ruling((_, { found }) => ({
      verdict: 'supported',
      fault: 'none',
      source_says: found('Nausea occurred'),
    })),
  });
  const texts = ['Nausea occurred in 9% of adults taking zorvatide.'];
  const request = {
    mission: 'critique',
    goal: 'Check leaflet.md against the attached paper.',
    document_ids,
  };
  const report = await deliver(own, request, async ({ checkpoint_id, checkpoint_type }) => {
    if (checkpoint_type !== 'final_review' || texts.length === 0) return { approved: true };
    const { claims } = (await own.approval(checkpoint_id)).payload.report;
    return {
      approved: true,
      edits: {
        claims: { [claims.find(({ text }) => text.includes('children')).claim_id]: { text: texts.pop() } },
      },
    };
  });
  expect(report.rows('statements').map(([, , verdict]) => verdict)).toEqual([
    'Unsupported: not confirmed by the second check',
    'Unsupported: reworded by a reviewer',
  ]);
  expect(report.rows('fixes').map((row) => row.at(-1))).toContain(
    'Nausea occurred in 9% of adults taking zorvatide.',
  );
  expect(report.section('bottom_line').note).toContain('not checked: “Leaflet”');
});
