import {
  answerText,
  type Brief,
  type Extents,
  type Gap,
  type Report,
  type StepProduct,
} from '@warrant/contracts';
import { packEvidence } from '@warrant/evidence';
import { chatPrompt, type WriterReply } from '@warrant/missions';
import type { JobContext } from '../../job-context.js';
import { LiveClaims } from '../../live-text.js';
import { roomOf } from '../../model-call.js';
import { converse } from '../../tool-loop/converse.js';
import { extentsOf } from '../omissions.js';

const SHARES = { history: 0.2, results: 0.5 };

export interface Composed {
  reply: WriterReply;
  extents: Extents[];
  gaps: Gap[];
}

/** A chat's writer: it fetches its own evidence, and its claims go out as they pass the coded checks. */
export async function answer(context: JobContext, toMend?: string): Promise<Composed | StepProduct> {
  const { brief, task, mission, specialist } = context;
  const [sources, turns, { guidance = [] }] = await Promise.all([
    context.sources(),
    readHistory(context),
    context.asked(),
  ]);
  const corrections = [...guidance, ...(toMend ? [toMend] : [])];
  let room = roomOf(context) * SHARES.history;
  const history = turns
    .toReversed()
    .filter(({ question, answer }) => (room -= question.length + answer.length) >= 0)
    .reverse();
  const said = [...history.map(({ question }) => question), brief.goal].join('\n');

  const extents: Extents[] = [];
  const turn = await converse(context, {
    prompt: chatPrompt({
      specialist,
      message: brief.goal,
      history,
      callsAPhase: task.calls_a_phase,
      corrections,
    }),
    ...{ tools: mission.tools, sources, resultsShare: SHARES.results },
    show(found, most, packing) {
      const packed = packEvidence(found, said, most, packing);
      extents.push(extentsOf(found, packed));
      return packed.text;
    },
    chat: {
      said,
      hasReadLibrary: history.some(({ usedLibrary }) => usedLibrary),
      live: new LiveClaims(context, '$.answer.*', sources),
    },
  });
  if (!('reply' in turn)) return turn;

  const forgotten = turns.length - history.length;
  const gaps: Gap[] = [];
  if (forgotten > 0)
    gaps.push({
      reason: 'evidence_omitted',
      detail: `Earlier turns that did not fit the model's context: ${forgotten}.`,
    });
  return { reply: turn.reply, extents, gaps };
}

async function readHistory(context: JobContext) {
  const { history = [] } = context.brief;
  const [briefs, reports] = await Promise.all([
    context.readAll<Brief>(history.map(({ brief }) => brief)),
    context.readAll<Report>(history.map(({ report }) => report)),
  ]);
  return history.flatMap((turn) => {
    const [question, report] = [briefs.get(turn.brief)?.goal, reports.get(turn.report)];
    if (!question || !report) return [];
    const usedLibrary = report.sources.some(
      ({ tool }) => tool === 'rag_search' || tool === 'statistical_analysis',
    );
    return { question, answer: answerText(report), usedLibrary };
  });
}
