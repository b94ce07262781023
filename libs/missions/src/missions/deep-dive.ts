import { DOUBT_CUES, OPEN_QUESTION_CUES } from '../cues.js';
import { defineMission, sideBySide } from '../mission.js';
import { bottomLine, harms, LABEL, unless } from '../sections.js';
import { comparisonSynthesizer } from '../workers/comparison-synthesizer.js';
import { dataExtractor } from '../workers/data-extractor.js';
import { gapDetector } from '../workers/gap-detector.js';
import { objectionExplorer } from '../workers/objection-explorer.js';
import { patternMatcher } from '../workers/pattern-matcher.js';
import { timelineBuilder } from '../workers/timeline-builder.js';

export const deepDive = defineMission({
  id: 'deep_dive',
  family: 'understand',
  name: 'Deep dive',
  purpose:
    'The state of the evidence on one question: results, harms, disagreements, history and what is still open.',
  example: 'What is known about the safety of metformin in people with reduced kidney function?',
  specialist: 'clinical_evidence',
  searchStrategy:
    'Cover the main question, its harms, and the best designs (systematic reviews and randomised trials). When it concerns a drug, look for its label.',
  angles: ['adverse effects', 'randomized trial'],
  tools: [
    'rag_search',
    'pubmed_search',
    'clinical_trial_search',
    'fda_database',
    'patent_search',
    'web_search',
  ],
  workers: sideBySide(
    dataExtractor,
    patternMatcher,
    timelineBuilder,
    gapDetector,
    comparisonSynthesizer,
    objectionExplorer,
  ),
  outline: [
    bottomLine(
      'Two to four claims that answer the question for a reader who will read nothing else: the answer first, then the gravest harm (a boxed warning, if a label has one), then the main caveat. Each adds something new.',
    ),
    { ...LABEL, extract: { kind: 'label' } },
    {
      id: 'findings',
      heading: 'What the studies found',
      author: {
        by: 'writer',
        form: 'list',
        instructions:
          'Up to eight results that bear on the question, the strongest evidence first. Harms go in the next section.',
      },
      extract: { kind: 'cards' },
      whenEmpty: 'No result on this question was drawn from the studies that were found.',
    },
    harms('eight'),
    { id: 'evidence_table', heading: 'Evidence table', author: { by: 'worker', worker: dataExtractor } },
    {
      id: 'disagreement',
      heading: 'Disagreement and limitations',
      author: {
        by: 'writer',
        form: 'list',
        instructions:
          'Up to six claims on where the sources conflict, why they might, and what weakens the evidence.',
      },
      extract: { kind: 'cues', cues: DOUBT_CUES },
      whenEmpty: 'No disagreement or limitation was found in the sources that were read.',
    },
    {
      id: 'timeline',
      heading: 'Timeline',
      author: { by: 'worker', worker: timelineBuilder },
      extract: { kind: 'timeline' },
    },
    {
      id: 'open_questions',
      heading: 'Open questions',
      author: { by: 'worker', worker: gapDetector },
      extract: { kind: 'cues', cues: OPEN_QUESTION_CUES },
      whenEmpty: 'No open question was drawn from the sources that were read.',
    },
  ],
  check: (finished) =>
    unless(
      finished,
      ['bottom_line', 'label', 'findings', 'harms'],
      'No statement that answers the question passed its checks.',
    ),
});
