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
import type { JobContext } from '../../job-context.js';
import { ask } from '../../model-call.js';
import { currentDraft } from './current-draft.js';
import { verdictsOn } from './verdicts.js';
import { withoutPersonalData } from './without-personal-data.js';

/** The eight rules: code checks what it can, and one model call judges the rest. */
export async function checkRules(context: JobContext): Promise<StepProduct> {
  const [{ draft }, sources] = await Promise.all([currentDraft(context), context.sources()]);
  const broken = new Set(brokenInCode(draft, sources));
  if (context.usesModel && draft.claims.length > 0) {
    for (const { id } of await judgeRules(context, asText(draft))) broken.add(id);
  }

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

/** The rules that the judge finds broken. One that it passes over has not been checked, so the reply is no good. */
export async function judgeRules(
  context: JobContext,
  sections: { heading: string; lines: string[] }[],
): Promise<typeof RULES> {
  const { verdicts } = await ask(context, ruleJudgePrompt(withoutPersonalData(context.brief.goal), sections));
  return RULES.filter(({ id, judged }) => {
    const given = verdictsOn(id, verdicts);
    if (judged && given.length === 0)
      throw new Problem('model_reply_unusable', `The model gave no verdict on the rule ${id}.`);
    return judged && given.includes('violated');
  });
}

function asText({ sections, claims }: Draft) {
  const lineOf = new Map(
    claims.map(({ claim_id, text, quoted }) => [claim_id, quoted ? `Quoted from a source: "${text}"` : text]),
  );
  return sections.map(({ heading, blocks, note }) => ({
    heading,
    lines: [...blocks.flatMap(claimIdsIn).flatMap((id) => lineOf.get(id) ?? []), ...(note ? [note] : [])],
  }));
}

function claimIdsIn(block: Block): string[] {
  if (block.type === 'timeline') return block.entries.map(({ claim_id }) => claim_id);
  if (block.type !== 'table') return block.claim_ids;
  return block.rows.flat().flatMap((cell) => (cell.type === 'claims' ? cell.claim_ids : []));
}
