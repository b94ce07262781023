import {
  Problem,
  type Block,
  type Draft,
  type RuleId,
  type SessionSource,
  type StepProduct,
} from '@warrant/contracts';
import { findPersonalData, resolveEvidence } from '@warrant/evidence';
import { ruleJudgePrompt, RULES } from '@warrant/missions';
import type { JobContext } from '../job-context.js';
import { currentDraft } from './current-draft.js';
import { verdictsOn } from './verdicts.js';
import { withoutPersonalData } from './without-personal-data.js';

/** The eight rules: code checks what it can, and one model call judges the rest. */
export async function checkRules(context: JobContext): Promise<StepProduct> {
  const [{ draft }, sources] = await Promise.all([currentDraft(context), context.sources()]);
  const broken = new Set(brokenInCode(draft, sources));
  if (context.usesModel && draft.claims.length > 0)
    for (const id of await judge(context, draft)) broken.add(id);

  const violations = RULES.filter(({ id }) => broken.has(id)).map(({ id, severity }) => ({
    rule_id: id,
    severity,
  }));
  const not_checked = context.usesModel ? [] : RULES.filter(({ coded }) => !coded).map(({ id }) => id);
  return { outcome: { kind: 'check_rules', violations, not_checked } };
}

/**
 * Each model's claim has passed these already, dosing advice among them; this looks again at the whole draft,
 * quotations included. Sources are read under the tenant's row-level security, so an id that resolves is the tenant's own.
 */
function* brokenInCode({ claims }: Draft, sources: SessionSource[]): Generator<RuleId> {
  for (const { text, evidence } of claims) {
    if (evidence.length === 0) yield 'INFO-001';
    if (evidence.some((id) => !resolveEvidence(id, sources))) yield 'INFO-002';
    if (findPersonalData(text).length > 0) yield 'PRIV-001';
  }
}

async function judge(context: JobContext, { sections, claims }: Draft): Promise<RuleId[]> {
  const lineOf = new Map(
    claims.map(({ claim_id, text, quoted }) => [claim_id, quoted ? `Quoted from a source: "${text}"` : text]),
  );
  const shown = sections.map(({ heading, blocks, note }) => ({
    heading,
    lines: [...blocks.flatMap(claimIdsIn).flatMap((id) => lineOf.get(id) ?? []), ...(note ? [note] : [])],
  }));
  const { verdicts } = await context.ask(ruleJudgePrompt(withoutPersonalData(context.brief.goal), shown));

  return RULES.filter(({ judged }) => judged).flatMap(({ id }) => {
    const given = verdictsOn(id, verdicts);
    if (given.length === 0)
      throw new Problem('model_reply_unusable', `The model gave no verdict on the rule ${id}.`);
    return given.includes('violated') ? id : [];
  });
}

function claimIdsIn(block: Block): string[] {
  if (block.type === 'timeline') return block.entries.map(({ claim_id }) => claim_id);
  if (block.type !== 'table') return block.claim_ids;
  return block.rows.flat().flatMap((cell) => (cell.type === 'claims' ? cell.claim_ids : []));
}
