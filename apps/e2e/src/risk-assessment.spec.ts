import { deliver, scripted, useLibrary } from './deliverables.fixture.js';

const world = useLibrary();

const risk = (effect, name, severity, occurrence, detection, ...controls) => ({
  effect,
  name,
  severity,
  occurrence,
  detection,
  controls,
  causes: [],
});

it('multiplies the ratings, puts a catastrophe first, and plots only known frequencies', async () => {
  world.model.script = scripted({
    risk_assessment_report: ({ found }) => ({
      failures: [
        risk(found('Nausea'), 'Nausea', 2, 4, 1),
        risk(found('Rash'), 'Rash', 3, 4, 3),
        risk(found('fatal'), 'liver failure', 5, null, 1, found('Monthly')),
      ],
    }),
  });
  const report = await deliver(world.client, { mission: 'risk_assessment' });
  expect(report.status).toBe('complete');
  expect(report.rows('fmea').map((row) => row.slice(4))).toEqual([
    ['5', 'unknown', '1', '5 to 25'],
    ['3', '4', '3', '36'],
    ['2', '4', '1', '8'],
  ]);
  expect(report.block('matrix', 'chart').drawing.svg).toMatch(/^<svg.*2\. Rash.*3\. Nausea/s);
  expect(report.words('matrix')).toMatch(/Not plotted.*Liver failure/);
});

it('is partial when it draws on a label and has no row for the boxed warning', async () => {
  world.model.script = scripted({
    risk_assessment_report: ({ found }) => ({ failures: [risk(found('eGFR'), 'eGFR', 4, 2, 1)] }),
  });
  const report = await deliver(world.client, { mission: 'risk_assessment' });
  expect(report).toMatchObject({ status: 'partial', lacks: [expect.stringContaining('liver failure')] });
});
