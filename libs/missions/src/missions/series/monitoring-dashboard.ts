import { counted } from '@warrant/evidence';
import { remark } from '../../cells.js';
import type { Compile, Findings } from '../../material.js';
import { sideBySide } from '../../mission.js';
import { compiled, written } from '../../sections.js';
import { riskFlagger } from '../../workers/risk-flagger.js';
import { interpreter } from './interpreter.js';
import { blocksOf, resultsOf, tableOf, unlessEach, type SeriesResult } from './results.js';
import { seriesMission } from './series-mission.js';

/** With no more indicators than this, the bottom line has room for them all. */
const FEW = 3;

const watcher = interpreter(riskFlagger, {
  task: 'indicator_concerns',
  description: 'Reads the indicators together, and looks in the other sources for why one has moved.',
  given: "Each computed result gives one indicator's latest value and the range expected of it.",
  notes: {
    concerns:
      'an inference on an indicator that is outside its range or has shifted, and why that matters to the question.',
    background: 'what another source says that could explain the movement. Cite that source.',
  },
});

const isUnusual = ({ statistics: { status } }: SeriesResult) => status === 'above' || status === 'below';

const byUrgency = (findings: Findings) =>
  resultsOf(findings).sort((one, other) => Number(isUnusual(other)) - Number(isUnusual(one)));

const bottomLine: Compile = (material) => {
  const results = byUrgency(material);
  const unusual = results.filter(isUnusual);
  const unjudged = results.filter(({ statistics }) => statistics.expected === undefined).length;
  const tally = `Outside the expected range: ${unusual.length} of ${counted(results.length, 'indicator')}.${unjudged > 0 ? ` Too short a history to judge: ${unjudged}.` : ''}`;
  const told = blocksOf(results.length <= FEW ? results : unusual, ['Conclusion'], 'paragraph', material);
  return { blocks: results.length > 1 ? [remark(tally), ...told] : told };
};

export const monitoringDashboard = seriesMission({
  id: 'monitoring_dashboard',
  family: 'watch',
  name: 'Monitoring dashboard',
  purpose:
    'Indicators over time: the latest value of each against those before, and which are outside their expected range.',
  example: 'Monitor the papers and adverse event reports on lecanemab.',
  analysis: 'latest',
  workers: sideBySide(watcher),
  bottomLine,
  outline: [
    compiled('indicators', 'Indicators', (material) => ({
      blocks: tableOf(byUrgency(material), 'Latest', material),
    })),
    written(
      'attention',
      'What needs attention',
      'Up to four claims on the indicators that are outside their range or have shifted: why it matters, and what another source says that could explain it. Leave it empty if all are within range.',
    ),
    compiled('history', 'Over time', (material) => ({
      blocks: blocksOf(byUrgency(material), ['Trend'], 'paragraph', material),
    })),
  ],
  check: (finished) => unlessEach(finished, 'history', 'chart', 'An indicator has no chart of its history.'),
});
