import { Problem } from '@warrant/contracts';
import { defineMission } from '../../mission.js';
import { compiled, JUDGED } from '../../sections.js';
import { chapterIntegrator } from './chapter-integrator.js';
import {
  APPENDIX,
  BIBLIOGRAPHY,
  CERTAINTY,
  CHAPTERS,
  manuscriptOf,
  MAX_PAPERS,
  SKIP,
  skips,
} from './inputs.js';
import { insightGenerator } from './insight-generator.js';
import { noteTaker } from './note-taker.js';
import { buildCheck, changes, insights, leftOut, notes, outcome } from './sections.js';
import { shortfallsOf } from './shortfalls.js';

export const literatureIntegration = defineMission({
  id: 'literature_integration',
  family: 'integrate',
  name: 'Literature integration',
  purpose:
    'Your LaTeX or Markdown chapters with new papers cited in place, an updated .bib, an appendix, notes and insights for each paper, and a diff.',
  example: 'Find and integrate papers on natural killer cell function in chronic fatigue syndrome.',
  specialist: 'clinical_evidence',
  inputs: [CHAPTERS, BIBLIOGRAPHY, APPENDIX, CERTAINTY, SKIP, MAX_PAPERS],
  vet(given) {
    const { bibliography, places } = manuscriptOf(given);
    if (bibliography.fault)
      throw new Problem('invalid_input', `${bibliography.file.path}, ${bibliography.fault}.`);
    if (places.length === 0 && !skips(given, 'chapters'))
      throw new Problem(
        'invalid_input',
        'The chapters hold no paragraph of running prose that a sentence could follow. Attach the files that a main document includes.',
      );
  },

  searchStrategy:
    'Find research papers that are worth citing on the topic: the strongest designs, recent work, and results that disagree. Search for the topic itself, and never for words such as "integrate", "chapter" or "thesis".',
  angles: ['randomized trial', 'meta-analysis'],
  tools: ['rag_search', 'pubmed_search'],
  workers: [
    { worker: noteTaker },
    { worker: chapterIntegrator, reads: [noteTaker] },
    { worker: insightGenerator, reads: [noteTaker] },
  ],
  outline: [
    compiled('bottom_line', 'Bottom line', outcome),
    compiled('changes', 'Changes to your chapters', changes, { whenEmpty: 'No sentence was added.' }),
    compiled('notes', 'Notes on the papers', notes),
    compiled('insights', 'Insights', insights, JUDGED),
    compiled('build_check', 'Build check', buildCheck),
    compiled('left_out', 'Papers left out', leftOut),
  ],
  check: shortfallsOf,
});
