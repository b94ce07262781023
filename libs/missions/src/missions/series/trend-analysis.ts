import { sideBySide } from '../../mission.js';
import { compiled, written } from '../../sections.js';
import { patternMatcher } from '../../workers/pattern-matcher.js';
import { interpreter } from './interpreter.js';
import { computed, unlessEach } from './results.js';
import { seriesMission } from './series-mission.js';

const driverFinder = interpreter(patternMatcher, {
  task: 'trend_drivers',
  description: 'Looks in the other sources for what could drive the trend, or make it illusory.',
  given: "The computed result gives a series' trend, season and shifts.",
  notes: {
    drivers:
      'a dated development in another source that runs alongside the trend or a turn in it. Cite that source.',
    confounders:
      'what a source says has changed in the population, the counting or the reporting over the same span.',
  },
});

export const trendAnalysis = seriesMission({
  id: 'trend_analysis',
  family: 'investigate',
  name: 'Trend analysis',
  purpose: 'Whether a series rises or falls, how fast, since when, and how much of its movement is season.',
  example: 'How has the number of papers on CAR-T therapy changed since 2010?',
  analysis: 'trend',
  workers: sideBySide(driverFinder),
  outline: [
    compiled('trend', 'Direction and pace', computed('list', 'Trend')),
    compiled('periods', 'Period by period', computed('paragraph', 'Period by period')),
    compiled('shifts', 'Shifts and season', computed('paragraph', 'Shifts', 'Season')),
    written(
      'meaning',
      'What it means',
      'Up to four claims: an inference on what the trend means for the question, then developments in other sources that could lie behind it or make it illusory.',
    ),
  ],
  check: (finished) =>
    unlessEach(finished, 'trend', 'chart', 'A series has no measured trend, or no chart of it.'),
});
