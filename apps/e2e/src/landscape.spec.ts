import { addDocument } from '@warrant/testing';
import { deliver } from './deliverables.fixture.js';
import { useRegistries } from './registries.fixture.js';

const world = useRegistries();

const REQUEST = { goal: 'Who is running trials in gout?', mission: 'landscape' };

const study = (number, sponsor, phases, overallStatus, outcomes = ['Gout flares']) => ({
  protocolSection: {
    identificationModule: { nctId: `NCT0${9_000_000 + number}`, briefTitle: `Gout trial ${number}` },
    statusModule: { overallStatus, primaryCompletionDateStruct: { date: '2029-03', type: 'ESTIMATED' } },
    designModule: { studyType: phases.length > 0 ? 'INTERVENTIONAL' : 'OBSERVATIONAL', phases },
    sponsorCollaboratorsModule: { leadSponsor: { name: sponsor } },
    outcomesModule: { primaryOutcomes: outcomes.map((measure) => ({ measure })) },
    conditionsModule: { conditions: ['gout'] },
  },
});

function registry(studies) {
  world.replies.studies = (query) => {
    const from = Number(query.get('pageToken') ?? 0);
    const to = from + Number(query.get('pageSize'));
    const nextPageToken = to < studies.length ? String(to) : undefined;
    return { totalCount: studies.length, studies: studies.slice(from, to), nextPageToken };
  };
}

const promptOf = (wanted) => world.model.calls.findLast(({ name }) => name === wanted);

it('tabulates trials and sponsors, the furthest along first, and shows the safety check whole rows', async () => {
  registry([
    study(1, 'Acme', ['PHASE1', 'PHASE2'], 'COMPLETED'),
    study(2, 'City Hospital', [], 'ENROLLING_BY_INVITATION'),
    study(3, 'Borea', ['PHASE2'], 'TERMINATED'),
    study(4, 'Acme', ['PHASE3'], 'ACTIVE_NOT_RECRUITING'),
  ]);
  const report = await deliver(world.client, REQUEST);
  expect(report.rows('sponsors')).toEqual([
    ['Acme', '2', '1', 'Phase 3', 'Gout'],
    ['Borea', '1', '0', 'Phase 2', 'Gout'],
    ['City Hospital', '1', '1', 'Observational', 'Gout'],
  ]);
  expect(report.rows('trials')[1]).toEqual([
    ...['NCT09000003', 'Borea', 'Phase 2', 'Terminated'],
    ...['Gout flares', 'Gout', '2029-03 (estimated)'],
  ]);
  expect(report.words('bottom_line')).toContain(
    '4 trials, from 3 sponsors. By phase: phase 3 (1), phase 2 (1), phase 1/phase 2 (1), observational (1).',
  );
  expect(report.words('bottom_line')).not.toContain('not every trial');
  expect(promptOf('rule_verdicts').prompt).toContain(
    '- Trial: NCT09000003 | Sponsor: Borea | Phase: Phase 2',
  );
});

it('holds all that the tool can fetch, says how many more matched, and has the writer read the leaders', async () => {
  const outcomes = ['Flares', 'Urate', 'Pain', 'Tophi', 'Function'];
  registry(
    Array.from({ length: 230 }, (_, index) =>
      study(index, `Maker ${index}`, [index === 190 ? 'PHASE3' : 'PHASE1'], 'RECRUITING', outcomes),
    ),
  );
  const report = await deliver(world.client, REQUEST);
  expect([report.status, report.rows('trials').length]).toEqual(['complete', 200]);
  expect(report.words('bottom_line')).toMatch(
    /registry matched 230 for “.*”, and the 200 that it ranks first/,
  );
  expect(report.section('results').note).toContain('30 of the 200 trials');
  const read = new Set(promptOf('landscape_report').prompt.match(/NCT\d{8}/g));
  expect([read.size, read.has('NCT09000190')]).toEqual([30, true]);
}, 120_000);

it('is partial, and does not say that there are no trials, when the registry fails', async () => {
  await addDocument(world.client, 'memo.md', 'Acme may be running trials in gout.');
  const report = await deliver(world.client, REQUEST);
  expect(report.lacks).toEqual([expect.stringContaining('did not answer')]);
  expect(JSON.stringify(report.sections)).not.toContain('No registered trial');
});
