import type { AttachedDocument, Brief } from '@warrant/contracts';
import { openManuscript, type Manuscript } from '@warrant/manuscript';
import { z } from 'zod';
import type { Attachment, Given } from '../../given.js';
import { DocumentId, lacking, type Input } from '../../inputs.js';

const MOST_CHAPTERS = 40;
const PAPERS = { usual: 6, most: 12 };

const isProse = ({ name }: AttachedDocument) => /\.(?:tex|md|markdown)$/i.test(name);
const isAppendix = (document: AttachedDocument) => isProse(document) && /appendi/i.test(document.name);

function only({ attached = [] }: Brief, test: (document: AttachedDocument) => boolean): string | undefined {
  const found = attached.filter(test);
  return found.length === 1 ? found[0]?.document_id : undefined;
}

const EDITED = { reads: 'file', underReview: true } as const;

const appendixOf = (brief: Brief): string | undefined => {
  const sole = only(brief, isAppendix);
  const isChapter = [brief.inputs?.chapters].flat().includes(sole) || sole === only(brief, isProse);
  return isChapter ? undefined : sole;
};

export const APPENDIX: Input<string> = {
  ...{ name: 'appendix', type: 'document', required: false, ...EDITED, isDraft: true },
  description: 'An appendix to add the papers to. Without one, a new file is made.',
  schema: DocumentId,
  infer: appendixOf,
};

export const CHAPTERS: Input<string[]> = {
  ...{ name: 'chapters', type: 'documents', required: true, ...EDITED, isDraft: true },
  description: 'Your chapters, as LaTeX (.tex) or Markdown (.md) files.',
  schema: z.array(DocumentId).min(1).max(MOST_CHAPTERS),
  infer(brief) {
    const appendix = brief.inputs?.appendix ?? appendixOf(brief);
    const ids = (brief.attached ?? []).filter(isProse).map(({ document_id }) => document_id);
    const chapters = ids.filter((id) => id !== appendix);
    return chapters.length > 0 ? chapters : undefined;
  },
};

const isBibtex = ({ name }: AttachedDocument): boolean => /\.bib(?:tex)?$/i.test(name);

export const BIBLIOGRAPHY: Input<string> = {
  ...{ name: 'bibliography', type: 'document', required: true, ...EDITED },
  description: 'The one .bib file that the chapters cite from. It may be empty.',
  schema: DocumentId,
  infer: (brief) => only(brief, isBibtex),
};

/** Highest first. */
export const Certainty = z.enum(['high', 'moderate', 'low']);
export type Certainty = z.infer<typeof Certainty>;

export const CERTAINTY: Input<Certainty> = {
  ...{ name: 'certainty', type: 'choice', required: false, options: Certainty.options },
  description: 'The lowest certainty at which a paper is integrated. The default, low, admits every paper.',
  schema: Certainty,
};

const Phase = z.enum(['appendix', 'chapters', 'insights']);
type Phase = z.infer<typeof Phase>;

export const SKIP: Input<Phase[]> = {
  ...{ name: 'skip', type: 'choices', required: false, options: Phase.options },
  description: 'What to leave out. The build check always runs.',
  schema: z.array(Phase),
};

export const MAX_PAPERS: Input<number> = {
  ...{ name: 'max_papers', type: 'number', required: false },
  description: `How many papers to integrate: ${PAPERS.usual} unless you say, and ${PAPERS.most} at most.`,
  schema: z.int().min(1).max(PAPERS.most),
};

export const skips = (given: Given, phase: Phase): boolean => given.input(SKIP)?.includes(phase) ?? false;
export const mostPapers = (given: Given): number => given.input(MAX_PAPERS) ?? PAPERS.usual;
export const threshold = (given: Given): Certainty => given.input(CERTAINTY) ?? 'low';

/** A job reads its files once, however many sections it compiles. */
const opened = new WeakMap<Attachment[], Manuscript>();

export function manuscriptOf(given: Given): Manuscript {
  const uploads = (input: Input) => given.documents(input).map(({ name, file }) => ({ name, bytes: file }));
  const key = given.documents(CHAPTERS);
  const [[bibliography], [appendix]] = [uploads(BIBLIOGRAPHY), uploads(APPENDIX)];
  if (!bibliography) throw lacking([BIBLIOGRAPHY]);
  const manuscript =
    opened.get(key) ?? openManuscript({ chapters: uploads(CHAPTERS), bibliography, appendix });
  opened.set(key, manuscript);
  return manuscript;
}
