import { sideBySide } from '../../mission.js';
import { compiled, written } from '../../sections.js';
import { causalAnalyzer } from '../../workers/causal-analyzer.js';
import { interpreter } from './interpreter.js';
import { computed, unlessEach } from './results.js';
import { seriesMission } from './series-mission.js';

const explainer = interpreter(causalAnalyzer, {
  task: 'anomaly_explanations',
  description: 'Looks in the other sources for events that coincide with each anomaly or shift.',
  given: 'The computed result names anomalies and shifts, or says that there are none.',
  notes: {
    coinciding:
      'what another source says happened at, or just before, the time of one of them. Cite that source.',
    artefacts:
      'a change in how the data were collected or coded that a source states, and that could mimic one.',
  },
});

export const anomalyDetection = seriesMission({
  id: 'anomaly_detection',
  family: 'investigate',
  name: 'Anomaly detection',
  purpose:
    "The values that a series' own trend and season do not explain, and any lasting shift in its level.",
  example: 'Were there unusual months in the adverse event reports for semaglutide?',
  analysis: 'anomalies',
  workers: sideBySide(explainer),
  outline: [
    compiled('anomalies', 'Anomalies', computed('paragraph', 'Anomalies')),
    compiled('shifts', 'Lasting shifts', computed('paragraph', 'Shifts')),
    compiled('near_misses', 'Closest to being flagged', computed('paragraph', 'Furthest from the pattern')),
    written(
      'explanations',
      'What to look into',
      'Up to four claims: for each anomaly or shift that matters, an event in another source that coincides with it, or an inference on what to check first. Leave it empty if there is neither.',
    ),
  ],
  check: (finished) =>
    unlessEach(finished, 'anomalies', 'chart', 'A series is not shown against its expected range.'),
});
