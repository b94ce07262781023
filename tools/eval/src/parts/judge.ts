import { createHash } from 'node:crypto';
import { isProblem } from '@warrant/contracts';
import { checkClaim, packClaims } from '@warrant/evidence';
import { claimJudgePrompt, CLAIMS_A_JUDGE, rulingOn } from '@warrant/missions';
import { Model, readModelSettings } from '@warrant/model';
import { share, type Measure, type Part } from '../part.js';
import { LABELLED, withCitation, type Labelled } from '../scifact.js';

interface Judged extends Labelled {
  verdict: string;
  passesCode: boolean;
}

const CALLS_AT_ONCE = 4;
const RIGHT_VERDICT = {
  SUPPORT: 'supported',
  CONTRADICT: 'contradicted',
  NOT_ENOUGH_INFO: 'not_enough_info',
};

/** Scores the support judge, with whichever model the environment names. */
export const judge: Part = async function* ({ data, env, sample }) {
  const settings = readModelSettings(env);
  if (!settings) {
    yield {
      name: 'Judge',
      value: 'not run',
      note: 'No model is configured: set WARRANT_MODEL and OPENAI_BASE_URL.',
    };
    return;
  }
  const model = new Model(settings);
  const waiting = shuffled(data.rows<Labelled>(LABELLED)).slice(0, sample);
  const judged: Judged[] = [];
  const lane = async () => {
    while (waiting.length > 0) judged.push(...(await judgeBatch(model, waiting.splice(0, CLAIMS_A_JUDGE))));
  };
  await Promise.all(Array.from({ length: CALLS_AT_ONCE }, lane)).finally(() => model.close());

  const labelled = (label: Labelled['label']) => judged.filter((one) => one.label === label);
  const passes = ({ verdict }: Judged) => verdict === 'supported';
  const isReleased = (one: Judged) => passes(one) && one.passesCode;
  yield { name: 'Judge: model', value: settings.models.standard };
  for (const label of ['CONTRADICT', 'NOT_ENOUGH_INFO'] as const) {
    yield faults(`Judge: ${label} passed as supported`, labelled(label), passes);
    yield faults('  and passed by the coded checks too', labelled(label), isReleased);
  }
  yield faults('Judge: SUPPORT withheld', labelled('SUPPORT'), (one) => !passes(one));
  yield faults('  by the judge or the coded checks', labelled('SUPPORT'), (one) => !isReleased(one));
  yield faults('Judge: no usable verdict', judged, ({ verdict }) => verdict === 'no_verdict');
  const right = judged.filter(({ label, verdict }) => verdict === RIGHT_VERDICT[label]);
  yield { name: 'Judge: accuracy over the three labels', value: share(right.length, judged.length) };
};

/** The same order in every run. It also parts a claim from its negation, which the file keeps beside it. */
function shuffled(rows: Labelled[]): Labelled[] {
  const rank = ({ id }: Labelled) => createHash('sha256').update(id).digest().readUInt32BE();
  return rows.toSorted((one, other) => rank(one) - rank(other));
}

async function judgeBatch(model: Model, rows: Labelled[]): Promise<Judged[]> {
  const cases = rows.map((row, index) => {
    const { source, ...cited } = withCitation(row, `S${index + 1}`);
    return { row, source, claim: { ...cited, kind: 'finding', claim_id: `C${index + 1}` } as const };
  });
  const sources = cases.map(({ source }) => source);
  const verdicts = await verdictsOf(
    model,
    packClaims(
      cases.map(({ claim }) => claim),
      sources,
    ),
  );
  return cases.map(({ row, claim }) => ({
    ...row,
    verdict: rulingOn(claim.claim_id, verdicts),
    passesCode: checkClaim(claim, sources).ok,
  }));
}

/** An unusable reply counts against the model. A server that fails says nothing about it, and ends the part. */
async function verdictsOf(model: Model, packedClaims: string) {
  try {
    const { value } = await model.ask({
      ...claimJudgePrompt(packedClaims),
      signal: new AbortController().signal,
    });
    return value?.verdicts ?? [];
  } catch (error) {
    if (isProblem(error, 'model_reply_unusable')) return [];
    throw error;
  }
}

function faults(name: string, among: Judged[], isFault: (one: Judged) => boolean): Measure {
  const misses = among.filter(isFault).map(({ id, verdict, claim }) => `${id}, ${verdict}: ${claim}`);
  return { name, value: share(misses.length, among.length), misses };
}
