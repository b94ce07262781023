import type { Extract } from '@warrant/report';
import { HARM_CUES } from './cues.js';
import type { Compile, Finished } from './material.js';
import type { OutlineSection } from './mission.js';
import type { Worker } from './worker.js';

// Sections and checks that several missions share.

export const NEEDS_JUDGEMENT: Extract = { kind: 'needs_judgement' };

export const bottomLine = (instructions: string, extract: Extract = { kind: 'lead' }): OutlineSection => ({
  id: 'bottom_line',
  heading: 'Bottom line',
  author: { by: 'writer', form: 'paragraph', instructions },
  extract,
  whenEmpty: 'Nothing that was found answers this question.',
});

/** Quoted by code, so that no model can leave a boxed warning out. */
export const LABEL: OutlineSection = {
  id: 'label',
  heading: 'What the label says',
  author: { by: 'quoting', extract: { kind: 'label', essentials_only: true } },
  extract: { kind: 'label', essentials_only: true },
};

export const harms = (most: string): OutlineSection => ({
  id: 'harms',
  heading: 'Harms',
  author: {
    by: 'writer',
    form: 'list',
    instructions: `Up to ${most} adverse outcomes of the treatments concerned, the gravest first, each with how often it occurred and against what. A label's boxed warning and contraindications are quoted elsewhere in the report, so do not copy them here.`,
  },
  extract: { kind: 'cues', cues: HARM_CUES },
  whenEmpty: 'No statement about harms was drawn for this section. That is not evidence that there are none.',
});

/** With no model, what was found is all that a mission of judgement can offer. */
export const WHAT_WAS_FOUND: OutlineSection = {
  id: 'found',
  heading: 'What the sources say',
  extract: { kind: 'cards' },
};

export const written = (
  id: string,
  heading: string,
  instructions: string,
  rest: Partial<OutlineSection> = {},
): OutlineSection => ({ id, heading, author: { by: 'writer', form: 'list', instructions }, ...rest });

export const compiled = (
  id: string,
  heading: string,
  compile: Compile,
  rest: Partial<OutlineSection> = {},
): OutlineSection => ({ id, heading, author: { by: 'code', compile }, ...rest });

export const NOTHING_FOR_IT = 'The sources that were read gave nothing for this section.';

export const byWorker = (worker: Worker, rest: Partial<OutlineSection> = {}): OutlineSection => ({
  id: worker.id,
  heading: worker.section?.heading ?? worker.name,
  author: { by: 'worker', worker },
  ...rest,
});

/** For a section that is the mission's point: it is shown even when empty, and says why it is. */
export const JUDGED = { extract: NEEDS_JUDGEMENT, whenEmpty: NOTHING_FOR_IT };

/** A completion check: says `lack` unless one of the sections is filled. A report that found nothing says that instead. */
export const unless = (
  { mode, claims, blocksOf }: Finished,
  section_ids: string[],
  lack: string,
): string[] =>
  mode === 'model' && claims > 0 && section_ids.every((id) => blocksOf(id).length === 0) ? [lack] : [];
