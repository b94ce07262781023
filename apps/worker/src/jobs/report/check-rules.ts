import {
  Problem,
  type Block,
  type Cell,
  type Draft,
  type DraftClaim,
  type Task,
  type RuleFinding,
  type RuleId,
  type SessionSource,
  type StepProduct,
} from '@warrant/contracts';
import {
  asksForDosingAdvice,
  findPersonalData,
  resolveEvidence,
  withoutPersonalData,
} from '@warrant/evidence';
import { ruleJudgePrompt, RULES, verdictsOn } from '@warrant/missions';
import { mentionsIn } from '@warrant/report';
import type { JobContext } from '../../job-context.js';
import { ask, roomOf } from '../../model-call.js';
import { currentDraft } from './current-draft.js';
import { inParts, JUDGED_SHARE } from './parts.js';

const LONGEST_EVIDENCE = 1_000;

/** How far the judge has come in a draft that is too long for one call. */
interface Progress {
  read: number;
  broken: RuleFinding[];
}

/** The eight rules: code checks what it can, and a model judges the rest. */
export async function checkRules(context: JobContext): Promise<StepProduct> {
  const { usesModel, task } = context;
  const [{ draft }, sources, { goal, guidance = [] }] = await Promise.all([
    currentDraft(context),
    context.sources(),
    context.asked(),
  ]);
  const last = task.cycles.at(-1);
  const { read, broken }: Progress = last ? await context.read(last.turn) : { read: 0, broken: [] };
  const lines = usesModel && draft.claims.length > 0 ? linesOf(draft).slice(read) : [];
  const [part = []] =
    lines.length > 0 ? inParts(lines, ({ text }) => text.length, roomOf(context) * JUDGED_SHARE) : [];
  const judged = [...broken, ...(part.length > 0 ? await judgeRules(context, underHeadings(part)) : [])];
  if (part.length < lines.length) {
    const output = context.keep({ read: read + part.length, broken: judged } satisfies Progress);
    return { outcome: { kind: 'turn', output, calls: [], on_topic: true } };
  }

  const found = [
    ...(draft.claims.length > 0 && [goal, ...guidance].some(asksForDosingAdvice)
      ? finding('MED-001', 'The question asks what dose to take.')
      : []),
    ...draft.claims.flatMap((claim) => brokenInCode(claim, sources, task)),
    ...judged,
  ];
  const violations = RULES.filter(({ id }) => found.some(({ rule_id }) => rule_id === id)).map(
    ({ id, severity }) => ({ rule_id: id, severity }),
  );
  const not_checked = usesModel ? [] : RULES.filter(({ coded }) => !coded).map(({ id }) => id);
  return {
    outcome: {
      kind: 'check_rules',
      violations,
      not_checked,
      findings: found.length > 0 ? context.keep(found) : undefined,
    },
  };
}

const finding = (id: RuleId, evidence: string, quote: string | null = null): RuleFinding[] =>
  RULES.filter((rule) => rule.id === id).map(({ severity, fix }) => {
    return { rule_id: id, severity, evidence: evidence.slice(0, LONGEST_EVIDENCE), quote, fix };
  });

/** A model's claim has passed these already, dosing advice among them. This looks again at all, quotations included. */
function brokenInCode({ text, evidence }: DraftClaim, sources: SessionSource[], task: Task): RuleFinding[] {
  const unresolved = evidence.filter((id) => !resolveEvidence(id, sources));
  // Sources are read under row-level security, so one that the log names but that cannot be read is not this tenant's.
  const isIn = (list: { source_id: string }[], id: string) =>
    list.some(({ source_id }) => id.startsWith(`${source_id}.`));
  const isForeign = (id: string) => isIn(task.sources, id) && !isIn(sources, id);
  return [
    ...(evidence.length === 0 ? finding('INFO-001', 'A statement cites nothing.', text) : []),
    ...unresolved.flatMap((id) =>
      isForeign(id)
        ? finding('TENANT-001', `${id} is in no source of this tenant.`, text)
        : finding('INFO-002', `There is no sentence ${id}.`, text),
    ),
    ...findPersonalData(text).flatMap(({ kind }) =>
      finding('PRIV-001', `A statement holds personal data (${kind}).`, text),
    ),
  ];
}

/** What the judge finds broken. A rule that it passes over has not been checked, so the reply is no good. */
export async function judgeRules(
  context: JobContext,
  sections: { heading: string; lines: string[] }[],
): Promise<RuleFinding[]> {
  const { verdicts } = await ask(context, ruleJudgePrompt(withoutPersonalData(context.brief.goal), sections));
  return RULES.filter(({ judged }) => judged).flatMap(({ id }) => {
    const given = verdictsOn(id, verdicts);
    if (given.length === 0)
      throw new Problem('model_reply_unusable', `The model gave no verdict on the rule ${id}.`);
    return given.flatMap(({ verdict, reason, quote }) =>
      verdict === 'violated' ? finding(id, reason, quote) : [],
    );
  });
}

interface Line {
  heading: string;
  text: string;
}

/** A claim that no section shows yet is read too, since it may be shown once others have fallen. */
function linesOf({ sections, claims }: Draft): Line[] {
  const lineOf = new Map(
    claims.map(({ claim_id, text, quoted }) => [claim_id, quoted ? `Quoted from a source: "${text}"` : text]),
  );
  const unshown = new Map(lineOf);
  const bare = new Map(claims.flatMap(({ claim_id, text, bare }) => (bare ? [[claim_id, text]] : [])));
  const saidIn = (cells: Cell[]): string[] => {
    const ids = new Set(cells.flatMap((cell) => (cell.type === 'claims' ? cell.claim_ids : [])));
    for (const id of ids) unshown.delete(id);
    return [...ids].flatMap((id) => bare.get(id) ?? lineOf.get(id) ?? []);
  };
  // A cell such as "18" or "Completed" means nothing without its column and the rest of its row.
  const rowOf = (row: Cell[], columns: string[]): string[] => {
    const said = row.map((cell) => saidIn([cell]).join(' '));
    const cells = row.flatMap((cell, column) => {
      const text = cell.type === 'label' ? cell.text : said[column];
      return text ? `${columns[column] ?? ''}: ${text}` : [];
    });
    return said.some(Boolean) ? [cells.join(' | ')] : [];
  };
  const textsIn = (block: Block): string[] => {
    if (block.type === 'remark') return [block.text];
    if (block.type === 'table') return block.rows.flatMap((row) => rowOf(row, block.columns));
    return saidIn(mentionsIn(block));
  };
  const shown = sections.map(({ heading, blocks, note }) => ({
    heading,
    lines: [...blocks.flatMap(textsIn), ...(note ? [note] : [])],
  }));
  return [...shown, { heading: 'Further statements', lines: [...unshown.values()] }].flatMap(
    ({ heading, lines }) => lines.map((text) => ({ heading, text })),
  );
}

const underHeadings = (lines: Line[]) =>
  [...new Set(lines.map(({ heading }) => heading))].map((heading) => ({
    heading,
    lines: lines.flatMap((line) => (line.heading === heading ? line.text : [])),
  }));
