import { counted } from '@warrant/evidence';
import { DOUBT_CUES } from '../../cues.js';
import { defineMission } from '../../mission.js';
import { bottomLine, compiled, harms, LABEL, NEEDS_JUDGEMENT, written } from '../../sections.js';
import { patternMatcher } from '../../workers/pattern-matcher.js';
import {
  appraiser,
  armExtractor,
  gradedStudies,
  putBack,
  resultsByArm,
  studiesIn,
} from './evidence-table.js';
import { criteriaAndCounts, exclusions, screened, screener } from './screening.js';

export const knowledgeHarvest = defineMission({
  id: 'knowledge_harvest',
  family: 'understand',
  name: 'Evidence review',
  purpose:
    'A rapid review: sources screened against stated criteria, each exclusion with its reason, then a graded evidence table by study arm.',
  example: 'Do compression stockings prevent deep vein thrombosis in hospital patients?',
  specialist: 'clinical_evidence',
  searchStrategy:
    'Search for recall, as for a systematic review: synonyms for the population and the intervention, and no terms for the hoped-for result. Every source is then screened against your criteria, so state them.',
  angles: ['randomized trial', 'cohort study'],
  tools: ['rag_search', 'pubmed_search', 'fda_database', 'ema_database', 'web_search', 'news_search'],
  depth: 40,
  readsCalls: true,
  workers: [
    { worker: screener },
    ...[armExtractor, appraiser, patternMatcher].map((worker) => ({ worker, reads: [screener] })),
  ],
  parts: [putBack],
  outline: [
    bottomLine(
      'Two to four claims on what the included studies show: the answer from the strongest designs first, then the gravest harm, then the main caveat.',
    ),
    compiled('screening', 'How sources were screened', criteriaAndCounts),
    compiled('results', 'Evidence table', resultsByArm, { whenEmpty: 'No source was included.' }),
    compiled('grades', 'How each study was graded', gradedStudies, {
      extract: NEEDS_JUDGEMENT,
      whenEmpty: 'No source was included.',
    }),
    written(
      'disagreement',
      'Where the studies disagree',
      'Up to four claims, each stating both sides of a conflict between included studies and citing both, or what could explain it.',
      {
        extract: { kind: 'cues', cues: DOUBT_CUES },
        whenEmpty: 'No two included studies were found to disagree.',
      },
    ),
    harms('five'),
    LABEL,
    compiled('exclusions', 'Sources left out', exclusions),
  ],
  check(finished) {
    if (finished.mode === 'extractive') return [];
    const unscreened = screened(finished).filter(({ state }) => state === 'unscreened').length;
    const unread = studiesIn(finished).filter(({ arms, appraisal }) => !arms || !appraisal).length;
    return [
      ...(unscreened > 0 ? [`${counted(unscreened, 'source was', 'sources were')} not screened.`] : []),
      ...(unread > 0
        ? [
            `${counted(unread, 'included source was', 'included sources were')} not extracted or not appraised.`,
          ]
        : []),
    ];
  },
});
