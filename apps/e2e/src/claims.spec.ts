import { runMission } from '@warrant/testing';
import {
  GOAL,
  isWriter,
  keyFor,
  markdownOf,
  ofType,
  send,
  tenantWithTrial,
  useWarrant,
} from './mission.fixture.js';

const world = useWarrant('servers');
const TRUE_CLAIM = 'In 612 adults, zorvatide reduced gout flares by 41% against placebo.';
const INVENTED = /73%|NCT09999999|31415926|cures baldness|regrows cartilage|lengthens life|41 mg/;

function claimsFrom({ sentences }) {
  const { evidence } = sentences.find(({ text }) => text.includes('41%'));
  const finding = (text, ids = evidence) => ({ text, kind: 'finding', evidence: ids });
  return {
    truth: finding(TRUE_CLAIM),
    lies: [
      finding('Zorvatide reduced gout flares by 73% against placebo.'),
      finding('Zorvatide reduced gout flares at 41 mg against placebo.'),
      finding('Zorvatide reduced gout flares against placebo in trial NCT09999999.'),
      finding('Zorvatide reduced gout flares against placebo (PMID 31415926).'),
      finding('Zorvatide cures baldness.', []),
      finding('Zorvatide regrows cartilage.', ['S99.1']),
      { text: 'Zorvatide lengthens life.', kind: 'inference', evidence: [] },
    ],
  };
}

/** The same reply, with each claim and each list of claims in it replaced. */
function rewrite(value, replace) {
  const isClaim = (member) => typeof member === 'object' && member !== null && 'evidence' in member;
  if (isClaim(value)) return replace.one();
  if (Array.isArray(value))
    return value.some(isClaim) ? replace.list : value.map((one) => rewrite(one, replace));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, rewrite(member, replace)]));
}

function lying(call) {
  if (!call.sentences.some(({ text }) => text.includes('41%')) || call.items.length > 0) return call.honest;
  const { truth, lies } = claimsFrom(call);
  let next = 0;
  return rewrite(call.honest, { one: () => lies[next++ % lies.length], list: [truth, ...lies] });
}

it('lets nothing that a model invents out by any route, and releases its true claim', async () => {
  world.model.script = lying;
  const reviewer = await keyFor(world.warrant, await tenantWithTrial(world.warrant), 'reviewer');
  const shown = {};
  const { session_id, events } = await runMission(reviewer, { goal: GOAL }, async ({ checkpoint_id }) => {
    shown[checkpoint_id] = JSON.stringify(await reviewer.approval(checkpoint_id));
    return { approved: true };
  });
  for (const route of ['', '/stream', '/report', '/report?format=md', '/trace', '/memory', '/checkpoints']) {
    const response = await send(reviewer, 'GET', `/api/sessions/${session_id}${route}`);
    expect(response.status).toBe(200);
    shown[route] = await response.text();
  }

  expect(Object.keys(shown).filter((route) => INVENTED.test(shown[route]))).toEqual([]);
  const report = await reviewer.report(session_id);
  expect(report.claims.map(({ text }) => text)).toContain(TRUE_CLAIM);
  expect(report.gaps.map(({ reason }) => reason)).toContain('claims_withheld');
  expect(ofType(events, 'claim_withheld').map(({ reason }) => reason)).toEqual(
    expect.arrayContaining([
      'number_not_in_source',
      'identifier_not_in_source',
      'no_citation',
      'unknown_sentence',
    ]),
  );
});

it.each([
  ['skips', 'no_verdict', () => []],
  ['contradicts', 'contradicted', (verdict) => ({ ...verdict, verdict: 'contradicted' })],
])(
  'withholds a claim that the judge %s, and asks for review even when permissive',
  async (_, reason, rule) => {
    world.model.script = (call) => {
      if (isWriter(call)) {
        const { truth } = claimsFrom(call);
        return rewrite(call.honest, { one: () => truth, list: [truth, ...call.sentences.slice(0, 3)] });
      }
      if (call.name !== 'claim_verdicts') return call.honest;
      const isTarget = ({ id }) =>
        call.items.some((item) => item.id === id && item.text.includes(TRUE_CLAIM));
      return {
        ...call.honest,
        verdicts: call.honest.verdicts.flatMap((one) => (isTarget(one) ? rule(one) : one)),
      };
    };
    const client = await tenantWithTrial(world.warrant);
    const { session_id, events } = await runMission(client, { goal: GOAL, autonomy: 'permissive' });

    const { claims } = await client.report(session_id);
    expect(claims).not.toEqual([]);
    expect(claims.map(({ text }) => text)).not.toContain(TRUE_CLAIM);
    expect(await markdownOf(client, session_id)).not.toContain('In 612 adults');
    expect(ofType(events, 'claim_withheld')).toContainEqual(expect.objectContaining({ reason }));
    expect(ofType(events, 'hitl_request').at(-1).checkpoint_type).toBe('final_review');
  },
);

it('blocks a report when the judge of the rules gives no verdicts', async () => {
  world.model.script = ({ name, honest }) =>
    name === 'rule_verdicts' ? { ...honest, verdicts: [] } : honest;
  const client = await tenantWithTrial(world.warrant);
  const { session_id, ending } = await runMission(client, { goal: GOAL });
  expect(ending.status).toBe('blocked');
  await expect(client.report(session_id)).rejects.toMatchObject({ status: 409 });
});
