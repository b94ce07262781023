import { counted } from '@warrant/evidence';
import { z } from 'zod';
import { assessment, changeAssessor } from '../changes/assessor.js';
import { comparisonIn, isUnanswered } from '../changes/found.js';
import {
  affectedStatements,
  baseline,
  labelEssentials,
  newlyFound,
  notChecked,
  notices,
  rewordings,
  summary,
} from '../changes/sections.js';
import { CHANGE_DETECTION, SET_ASIDE } from '../changes/works.js';
import { DocumentId, type Input } from '../inputs.js';
import { defineMission, sideBySide } from '../mission.js';
import { compiled, LABEL } from '../sections.js';

const earlier: Input<string> = {
  name: 'earlier',
  type: 'session',
  required: false,
  description:
    'The released session to compare with. Its searches are repeated. Without one, this run is the baseline.',
  schema: z.string().max(100),
};

const setAside: Input<string[]> = {
  name: SET_ASIDE,
  type: 'documents',
  required: false,
  description:
    'Documents that the searches are to leave out, such as a draft that the earlier session reviewed.',
  schema: z.array(DocumentId).max(1_000),
  underReview: true,
};

export const changeDetection = defineMission({
  id: CHANGE_DETECTION,
  family: 'watch',
  name: 'Change detection',
  purpose:
    'What is new, changed or retracted since an earlier report, and which of its statements that affects.',
  example: 'What has changed in the evidence on semaglutide and pancreatitis?',
  specialist: 'clinical_evidence',
  inputs: [earlier, setAside],
  searchStrategy:
    'These searches will be repeated word for word, and their results compared. Make each narrow enough that all its results fit on one page, and give none an end date. Cover papers, registered trials and, for a drug, its label.',
  angles: ['adverse effects', 'randomized trial'],
  tools: ['rag_search', 'pubmed_search', 'clinical_trial_search', 'fda_database', 'ema_database'],
  workers: sideBySide(changeAssessor),
  outline: [
    compiled('bottom_line', 'Bottom line', summary),
    compiled('notices', 'Retractions and corrections', notices),
    compiled('bearing', 'What it means for the earlier report', assessment),
    compiled('labels', 'Label changes', rewordings('label_changed')),
    compiled('results', 'Trial results', rewordings('results_posted')),
    compiled('revised', 'Other changed records', rewordings('revised')),
    compiled('affected', 'Earlier statements that are affected', affectedStatements),
    compiled('new', 'Newly found', newlyFound),
    compiled('baseline', 'The baseline', baseline),
    compiled(LABEL.id, LABEL.heading, labelEssentials),
    compiled('unchecked', 'Not checked', notChecked),
  ],

  /** An uploaded file cannot be looked up, and is only said to be unchecked. A call that failed is a lack. */
  check(finished) {
    const missed = finished.calls.filter(isUnanswered);
    const { unchecked } = comparisonIn(finished);
    if (missed.length === 0) return [];
    const sources =
      unchecked.length > 0 ? `, and ${counted(unchecked.length, 'cited source')} went unchecked` : '';
    return [`The comparison is not whole: ${counted(missed.length, 'call')} brought no answer${sources}.`];
  },
});
