import { sideBySide } from '../../mission.js';
import { compiled, written } from '../../sections.js';
import { scenarioConstructor } from '../../workers/scenario-constructor.js';
import { interpreter } from './interpreter.js';
import { horizon } from './inputs.js';
import { computed, unlessEach } from './results.js';
import { seriesMission } from './series-mission.js';

const challenger = interpreter(scenarioConstructor, {
  task: 'forecast_risks',
  description: 'Looks in the other sources for coming events that the past of the series cannot show.',
  given: 'The computed forecast assumes that past patterns go on.',
  notes: {
    upward:
      'something that another source says is coming or under way, and that could take the series above its forecast. Cite that source.',
    downward: 'the same, for below.',
  },
});

export const forecast = seriesMission({
  id: 'forecast',
  family: 'investigate',
  name: 'Forecast',
  purpose:
    'Where a series is heading, with prediction intervals, and how well the same model did on its past.',
  example: 'Forecast the adverse event reports for tirzepatide over the next 12 months.',
  analysis: 'forecast',
  inputs: [horizon],
  workers: sideBySide(challenger),
  outline: [
    compiled('forecast', 'Forecast', computed('paragraph', 'Forecast')),
    compiled('back_test', 'Back-test', computed('paragraph', 'Back-test')),
    written(
      'outlook',
      'What could change it',
      'Up to four claims: an inference on how far the back-test and the width of the intervals let one rely on the forecast, then events in other sources that could take the series above or below it.',
    ),
  ],
  check: (finished) => [
    ...unlessEach(finished, 'forecast', 'table', 'A series has no forecast with intervals.'),
    ...unlessEach(
      finished,
      'back_test',
      'chart',
      'A series is too short for a back-test, so its forecast is unchecked.',
    ),
  ],
});
