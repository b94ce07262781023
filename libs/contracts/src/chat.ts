import type { Claim, Gap, Report, ReportSource } from './report.js';
import type { SessionStatus } from './session.js';

/** A chat turn is a session of this mission, and its answer is that session's report. */
export const CHAT_MISSION = 'chat';

export type ChatMessage = { session_id: string; at: string; content: string } & (
  | { role: 'user' }
  | { role: 'assistant'; status: SessionStatus; claims: Claim[]; sources: ReportSource[]; gaps: Gap[] }
);

/** An answer as plain text, with each statement's sources numbered as in `report.sources`. */
export function answerText({ claims, sources, sections }: Report): string {
  const statements = claims.map(({ text, kind, citations }) => {
    const numbers = new Set(
      citations.map(({ source_id }) => sources.findIndex((one) => one.source_id === source_id) + 1),
    );
    return `${kind === 'inference' ? 'Inference: ' : ''}${text} [${[...numbers].join(', ')}]`;
  });
  return statements.join(' ') || (sections[0]?.note ?? '');
}
