import type { MessageTo } from '@warrant/bus';
import {
  Problem,
  type CheckedClaim,
  type CheckedPassage,
  type DraftClaim,
  type SessionSource,
  type SourceSnapshot,
  type WithholdReason,
} from '@warrant/contracts';
import { checkClaim, cite, closestSentences, packClaims, sentenceId } from '@warrant/evidence';
import { claimJudgePrompt, rulingOn } from '@warrant/missions';
import type { Model, Usage } from '@warrant/model';
import { requireQuota } from '@warrant/store';
import type { Ports } from './job-context.js';

const MOST_SOURCES = 5;
const SENTENCES_A_SOURCE = 3;
const JUDGE_LIMIT_MS = 120_000;

/** With any other objection the source may still contradict the claim, which only the judge can tell. */
const PAST_JUDGING: (WithholdReason | null)[] = ['retracted_source', 'personal_data', 'dosing_advice'];

type LibrarySource = SessionSource & { document_id: string };

interface Trial {
  source: LibrarySource;
  claim: DraftClaim;
  objection: WithholdReason | null;
}

/** Puts one claim through a report's checks, once for each of the library's closest sources. */
export async function checkAgainstLibrary(
  ports: Ports,
  { tenant_id, claim, ...scope }: MessageTo<'claims.check'>,
): Promise<CheckedClaim> {
  const search = { tenant_id, ...scope, query: claim, limit: MOST_SOURCES };
  const { hits, caveats } = await ports.bus.request('memory.search', search);
  const snapshots = await ports.blobs.find<SourceSnapshot>(
    tenant_id,
    hits.map(({ snapshot }) => snapshot),
  );
  const sources = hits.flatMap(({ document_id, snapshot: hash, retracted }, index): LibrarySource[] => {
    const stored = snapshots.get(hash);
    if (!stored) return [];
    const snapshot = { ...stored, retracted: retracted ?? stored.retracted };
    return [{ source_id: `S${index + 1}`, tool: 'rag_search', matches: [], document_id, snapshot }];
  });
  const trials = sources.flatMap((source, index) => tryOn(source, claim, `C${index + 1}`) ?? []);

  const open = trials.filter(({ objection }) => !PAST_JUDGING.includes(objection));
  const verdicts =
    ports.model && open.length > 0 && (await judge(ports, ports.model.client, tenant_id, open));
  const passages = trials.map((trial): CheckedPassage => {
    const { text, blocks, ...identity } = trial.source.snapshot;
    return {
      ...identity,
      document_id: trial.source.document_id,
      citations: cite(trial.claim.evidence, sources),
      objection: trial.objection,
      ruling: verdicts && open.includes(trial) ? rulingOn(trial.claim.claim_id, verdicts) : null,
    };
  });
  return {
    verdict: verdictOf(passages),
    judge: ports.model?.settings.models.standard ?? null,
    passages,
    caveats,
  };
}

function tryOn(source: LibrarySource, text: string, claim_id: string): Trial | undefined {
  const evidence = closestSentences(source.snapshot, text)
    .filter(({ role }) => role !== 'heading')
    .slice(0, SENTENCES_A_SOURCE)
    .map(({ number }) => sentenceId(source.source_id, number));
  if (evidence.length === 0) return undefined;

  const stated = { text, kind: 'finding', evidence } as const;
  const check = checkClaim(stated, [source]);
  if (check.ok) return { source, claim: { ...check.claim, claim_id }, objection: null };
  if (check.reason === 'unrelated_to_source') return undefined;
  return { source, claim: { ...stated, claim_id }, objection: check.reason };
}

/** The call belongs to no session, so its tokens are counted against the tenant's quota here. */
async function judge({ database }: Ports, model: Model, tenant_id: string, trials: Trial[]) {
  await requireQuota(database, tenant_id, 'tokens_per_month', 1);
  const charge = ({ prompt_tokens, completion_tokens }: Usage) =>
    database.query(tenant_id, 'insert into claim_checks (tokens) values ($1)', [
      prompt_tokens + completion_tokens,
    ]);
  const packed = packClaims(
    trials.map(({ claim }) => claim),
    trials.map(({ source }) => source),
  );
  const signal = AbortSignal.timeout(JUDGE_LIMIT_MS);
  const answer = await model.ask({ ...claimJudgePrompt(packed), signal }).catch(async (error: unknown) => {
    if (error instanceof Problem && error.facts.usage) await charge(error.facts.usage as Usage);
    if (!signal.aborted) throw error;
    throw new Problem('model_failed', `The judge took more than ${JUDGE_LIMIT_MS / 1000} s.`);
  });
  await charge(answer.usage);
  return answer.value?.verdicts ?? [];
}

function verdictOf(passages: CheckedPassage[]): CheckedClaim['verdict'] {
  const standing = passages.filter(({ objection }) => objection === null);
  const isSupported = standing.some(({ ruling }) => ruling === 'supported');
  if (passages.some(({ ruling }) => ruling === 'contradicted'))
    return isSupported ? 'disputed' : 'contradicted';
  if (isSupported) return 'supported';
  return standing.some(({ ruling }) => ruling === null) ? 'not_judged' : 'not_supported';
}
