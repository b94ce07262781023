import { counted } from '@warrant/evidence';
import type { Outcome } from '@warrant/manuscript';
import { inWords } from '../../cells.js';
import { verdictsOf } from '../../lanes.js';
import type { Material } from '../../material.js';
import { chapterIntegrator } from './chapter-integrator.js';
import { skips } from './inputs.js';
import { integrationOf, type Integrated } from './integration.js';

const MOST_FAULTS = 3;

export const faultsText = (faults: string[]): string =>
  [
    ...faults.slice(0, MOST_FAULTS),
    ...(faults.length > MOST_FAULTS ? [`${faults.length - MOST_FAULTS} more`] : []),
  ].join('; ');

export const whyRolledBack = ({ faults, before }: Outcome): string =>
  faultsText(faults) + (before.faults.length > 0 ? ', as in the file that you sent' : '');

/** The completion check. It reads the files as they are handed back, and takes no worker's word. */
export function shortfallsOf(material: Material): string[] {
  const { papers, chapters, bibliography, appendix, fallen, lost } = integrationOf(material);
  const isModel = material.mode === 'model';
  const ofPapers = papers.flatMap((paper) => {
    const lacks = [
      !paper.inBibliography && 'is not in the bibliography',
      !paper.inAppendix && !skips(material, 'appendix') && 'is not in the appendix',
      paper.citedIn.length === 0 &&
        !skips(material, 'chapters') &&
        `is cited in no chapter (${whyUncited(paper, material)})`,
      paper.insights.length === 0 && isModel && !skips(material, 'insights') && 'has no insights that stand',
    ].filter((lack) => lack !== false);
    return lacks.length > 0 ? `${paper.key} ${inWords(lacks)}.` : [];
  });
  return [
    ...[...chapters, bibliography, appendix]
      .filter(({ status }) => status === 'rolled_back')
      .map((outcome) => `${outcome.file.path} was rolled back: ${whyRolledBack(outcome)}.`),
    ...ofPapers,
    ...(isModel && fallen.length > 0
      ? [`${counted(fallen.length, 'paper')} had to be left out, because the notes did not stand.`]
      : []),
    ...(lost > 0
      ? [`No notes were taken on ${counted(lost, 'paper')}, because a worker did not finish.`]
      : []),
  ];
}

function whyUncited({ source, placed, wasOffered }: Integrated, material: Material): string {
  if (placed.length > 0) return 'its chapter was rolled back';
  if (wasOffered) return 'the sentence written for it does not stand';
  if (material.mode === 'extractive')
    return 'no result of it plainly matches a paragraph, so placing it calls for judgement';
  return verdictsOf(material, chapterIntegrator).has(source.source_id)
    ? 'no paragraph was found that fits it'
    : 'no sentence was written for it';
}
