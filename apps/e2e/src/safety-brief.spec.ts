import { addDocument } from '@warrant/testing';
import { deliver, scripted } from './deliverables.fixture.js';
import { useRegistries } from './registries.fixture.js';

const REQUEST = { goal: 'How safe is zorvastatin in the US and the EU?', mission: 'safety_brief' };

const smpc = (brand, substance) => `# Summary of product characteristics

## 1. Name of the medicinal product

${brand} 10 mg tablets

## 2. Qualitative and quantitative composition

Each tablet contains 10 mg of ${substance}.

## 4.1 Therapeutic indications

${brand} is indicated for gout, alone or with zorvastatin.

## 4.3 Contraindications

${brand} must not be used in pregnancy.

## 4.4 Special warnings and precautions for use

Liver failure has been reported rarely with ${brand}.

## 4.8 Undesirable effects

Nausea is very common with ${brand}.
`;

const fda = (results) => ({ meta: { results: { total: results.length } }, results });

const medicines = (active_substance) => ({
  data: [{ category: 'Human', name_of_medicine: 'Zorva', medicine_status: 'Authorised', active_substance }],
});

const REPLIES = {
  'label.json': fda([
    {
      set_id: 'a',
      openfda: { generic_name: ['zorvastatin'] },
      boxed_warning: ['Zorvastatin can cause fatal liver failure.'],
      contraindications: ['Zorvastatin is contraindicated in severe kidney disease.'],
    },
  ]),
  'event.json': fda([{ term: 'NAUSEA', count: 812 }]),
  'drugsfda.json': fda([]),
  medicines_json: medicines('zorvastatin'),
  referrals: {
    data: [
      {
        referral_name: 'Zorvastatin-containing medicines',
        international_non_proprietary_name_inn_common_name: 'zorvastatin',
        ...{
          safety_referral: 'Yes',
          referral_type: 'Article 31 referrals',
          prac_recommendation: 'Variation',
        },
        ...{ procedure_start_date: '28/01/2016', european_commission_decision_date: '12/12/2016' },
        referral_url: 'https://example.org/referral',
      },
    ],
  },
  dhpc: {
    data: [
      {
        ...{ name_of_medicine: 'Zorva', active_substances: 'zorvastatin', dhpc_type: 'Quality defect' },
        ...{ dissemination_date: '03/02/2020', dhpc_url: 'https://example.org/letter' },
      },
    ],
  },
  periodic: { data: [{ active_substance: 'other', psusa_url: 'https://example.org/psusa' }] },
};

const quotedIn = (report) => report.claims.flatMap(({ quoted, text }) => (quoted ? text : []));

describe('with a model', () => {
  const world = useRegistries();
  beforeEach(() => (world.replies = { ...REPLIES }));

  it('says under its bottom line that it has no EU label or counts, and tabulates what EMA lists', async () => {
    await addDocument(world.client, 'other.md', smpc('Allova', 'allopurinol'));
    const report = await deliver(world.client, REQUEST);
    expect(report.sections[1].blocks.map(({ text }) => text)).toEqual([
      expect.stringMatching(/^No EU label for zorvastatin was read.*upload it/),
      expect.stringMatching(/^There are no EU counts.*adrreports\.eu/),
    ]);
    expect(report.rows('eu_actions')).toEqual([
      ['2020-02-03', 'Letter to healthcare professionals on “Zorva”', 'Quality defect', 'Sent', '–'],
      [
        ...['2016-12-12', 'Safety referral on “Zorvastatin-containing medicines”', 'Article 31 referrals'],
        ...['Decided by the European Commission', 'Variation'],
      ],
    ]);
    expect(report.words('eu_actions')).toContain('EMA lists no periodic safety assessment.');
  });

  it('names a list that failed, keeps the others, and warns when EMA has only combinations', async () => {
    Object.assign(world.replies, { referrals: undefined, medicines_json: medicines('zorvastatin;other') });
    const report = await deliver(world.client, REQUEST);
    expect(report.words('limits')).toContain('their absence below means nothing: EU referrals.');
    expect(report.words('limits')).toContain('only centrally authorised medicines');
    expect(report.rows('eu_actions').map(([date]) => date)).toEqual(['2020-02-03']);
    expect(report.words('eu_actions')).not.toContain('no referral');
  });

  it('sets an uploaded SmPC beside the US label, and lets neither stand in the other’s column', async () => {
    await addDocument(world.client, 'smpc.md', smpc('Zorva', 'zorvastatin'));
    world.model.script = scripted({
      safety_brief_report: ({ found }) => ({
        labels: {
          warnings: [{ us: found('fatal liver'), eu: found('reported rarely'), risk: 'liver failure' }],
          reactions: [{ us: found('Nausea is'), eu: found('Nausea is'), risk: 'nausea' }],
        },
      }),
    });
    const report = await deliver(world.client, REQUEST);
    expect([report.rows('warnings'), report.rows('reactions')]).toEqual([
      [
        [
          'Liver failure',
          'Zorvastatin can cause fatal liver failure.',
          'Liver failure has been reported rarely with Zorva.',
        ],
      ],
      [['Nausea', 'withheld', 'Nausea is very common with Zorva.']],
    ]);
    expect(report.words('label')).toMatch(/severe kidney disease/);
    expect(report.words('label')).toMatch(/must not be used in pregnancy/);
    expect(report.section('label').blocks.map(({ label }) => label)).toEqual(
      expect.arrayContaining(['Contraindications (US)', 'Contraindications (EU)']),
    );
    expect(report.words('limits')).not.toContain('No EU label');
    const judge = world.model.calls.findLast(({ name }) => name === 'claim_verdicts');
    expect(judge.prompt).toMatch(/^Source S\d+: .*Zorva.* \(EU label/m);
    expect(report.lacks).toEqual([]);
  });

  it('says which US label it read, when several name the medicine', async () => {
    const [label] = REPLIES['label.json'].results;
    world.replies['label.json'] = fda([label, { ...label, set_id: 'b' }]);
    const report = await deliver(world.client, REQUEST);
    expect(report.words('limits')).toContain('“zorvastatin: US drug label”, one of 2 that name zorvastatin');
  });

  it('asks which medicine is meant when the goal names two', async () => {
    const request = { ...REQUEST, goal: 'How safe are warfarin and apixaban?' };
    await expect(deliver(world.client, request)).rejects.toMatchObject({ status: 422 });
  });
});

describe('with no model', () => {
  const world = useRegistries({ extractive: true });
  beforeEach(() => (world.replies = { ...REPLIES }));

  it('quotes sections 4.3, 4.4 and 4.8 of the SmPC, even when only an input names the medicine', async () => {
    await addDocument(world.client, 'smpc.md', smpc('Zorva', 'zorvastatin'));
    const request = { ...REQUEST, goal: 'Brief the board.', inputs: { medicine: 'zorvastatin' } };
    expect(quotedIn(await deliver(world.client, request))).toEqual(
      expect.arrayContaining([
        'Zorvastatin can cause fatal liver failure.',
        'Zorva must not be used in pregnancy.',
        'Liver failure has been reported rarely with Zorva.',
        'Nausea is very common with Zorva.',
      ]),
    );
  });

  it('gives a briefing on safety in the EU the same warning', async () => {
    const report = await deliver(world.client, { ...REQUEST, mission: 'briefing_document' });
    expect(report.words('limits')).toContain('No EU label for zorvastatin was read');
  });
});
