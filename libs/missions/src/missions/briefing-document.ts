import { counted, drugNames } from '@warrant/evidence';
import { z } from 'zod';
import { idsOf, standing } from '../cells.js';
import { DOUBT_CUES, HARM_CUES } from '../cues.js';
import { definePart, type Compiled, type Material } from '../material.js';
import { defineMission, sideBySide, type OutlineSection } from '../mission.js';
import { compiled, LABEL, NEEDS_JUDGEMENT, unless } from '../sections.js';
import { Claims, type Entry } from '../worker.js';
import { dataExtractor } from '../workers/data-extractor.js';
import { objectionExplorer } from '../workers/objection-explorer.js';
import { riskFlagger } from '../workers/risk-flagger.js';
import { EU_SAFETY_ACTIONS } from './records/eu-safety-actions.js';
import { APPROVAL_HISTORY, REPORT_COUNTS } from './records/regulators.js';
import { LIMITS_HEADING, limitsOn } from './safety-brief/limits.js';

/** Two pages hold about 900 words, and a label's boxed warning, which is never cut, may need a third of them. */
const MOST_WORDS = 550;

const Brief = z.object({
  bottom_line: Claims,
  harms: Claims,
  facts: Claims,
  status: Claims,
  doubts: Claims,
  next: Claims,
});
type Heading = keyof z.infer<typeof Brief>;

const brief = definePart({
  id: 'brief',
  instructions: `a briefing for a director who has five minutes, in ${MOST_WORDS - 100} words at most. Put the most important claim of each list first: code cuts from the end to fit two pages.
  - bottom_line: two or three claims: the answer, the gravest harm, the main caveat.
  - harms: up to three, with how often and against what. A label's boxed warning and contraindications are quoted elsewhere, so do not copy them here.
  - facts: up to four results that the answer rests on.
  - status: up to three claims on where each regulator stands; empty if no source says. Code tabulates approval dates and FAERS counts, so do not list them.
  - doubts: up to two claims on what is uncertain or disputed.
  - next: one or two inferences on what the organisation could decide or find out next. No advice to a patient.`,
  reply: Brief,
});

/** Every list keeps its first claim. The others are taken in turn, while there is room. */
function fitted(material: Material): Map<Heading, { kept: Entry[]; cut: number }> {
  const lists = Brief.keyof().options.map((heading) => ({
    heading,
    claims: standing(material.written(brief)?.[heading] ?? [], material),
    kept: [] as Entry[],
  }));
  let room = MOST_WORDS;
  for (let turn = 0; lists.some(({ claims }) => claims.length > turn); turn++) {
    for (const { claims, kept } of lists) {
      const claim = claims[turn];
      if (!claim || kept.length < turn) continue;
      const words = material.standing(claim)?.text.split(' ').length ?? 0;
      if (turn > 0 && words > room) continue;
      room -= words;
      kept.push(claim);
    }
  }
  return new Map(
    lists.map(({ heading, claims, kept }) => [heading, { kept, cut: claims.length - kept.length }]),
  );
}

const section = (id: Heading, heading: string, rest: Partial<OutlineSection>): OutlineSection =>
  compiled(
    id,
    heading,
    (material) => {
      const { kept = [], cut = 0 } = fitted(material).get(id) ?? {};
      const claim_ids = idsOf(kept, material);
      return {
        blocks:
          claim_ids.length > 0 ? [{ type: id === 'bottom_line' ? 'paragraph' : 'list', claim_ids }] : [],
        note:
          cut > 0
            ? `${counted(cut, 'lesser point was', 'lesser points were')} cut to keep to two pages.`
            : undefined,
      };
    },
    rest,
  );

/** Asked about a medicine's safety in Europe, a briefing owes its reader the same warning as a safety brief. */
function limits(material: Material): Compiled {
  const { goal } = material;
  const isAsked = /\b(?:EU|EMA|Europe(?:an)?)\b/.test(goal) && /\b(?:safe|warning|adverse)/i.test(goal);
  const names = isAsked ? drugNames(goal).slice(0, 3) : [];
  return { blocks: names.flatMap((name) => limitsOn(name, material).blocks) };
}

export const briefingDocument = defineMission({
  id: 'briefing_document',
  family: 'prepare',
  name: 'Briefing',
  purpose: 'Two pages for someone with five minutes, bottom line first.',
  example: 'Brief our medical director on SGLT2 inhibitors in heart failure.',
  specialist: 'clinical_evidence',
  searchStrategy:
    "Few searches, for the sources with most authority: the label, each regulator's decisions, and the best review or trial.",
  angles: ['systematic review', 'adverse effects'],
  tools: ['rag_search', 'pubmed_search', 'fda_database', 'ema_database', 'news_search'],
  readsCalls: true,
  workers: sideBySide(dataExtractor, riskFlagger, objectionExplorer),
  parts: [brief],
  outline: [
    section('bottom_line', 'Bottom line', {
      extract: { kind: 'lead' },
      whenEmpty: 'Nothing that was found answers this question.',
    }),
    compiled('limits', LIMITS_HEADING, limits),
    section('facts', 'What it rests on', {}),
    section('harms', 'Harms', {
      extract: { kind: 'cues', cues: HARM_CUES },
      whenEmpty:
        'No statement about harms was drawn for this section. That is not evidence that there are none.',
    }),
    // With no writer to tell of the label's other warnings, a digest quotes them.
    { ...LABEL, extract: { kind: 'label' } },
    REPORT_COUNTS,
    section('status', 'Where regulators stand', {}),
    EU_SAFETY_ACTIONS,
    APPROVAL_HISTORY,
    section('doubts', 'What is uncertain', { extract: { kind: 'cues', cues: DOUBT_CUES } }),
    section('next', 'What to do next', {
      extract: NEEDS_JUDGEMENT,
      whenEmpty: 'No next step was drawn from the evidence.',
    }),
  ],
  check: (finished) => unless(finished, ['bottom_line'], 'No bottom line passed its checks.'),
});
