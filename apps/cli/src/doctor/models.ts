import { isProblem } from '@warrant/contracts';
import {
  Embedder,
  Model,
  readEmbeddingSettings,
  readModelSettings,
  type ModelSettings,
  type Tier,
} from '@warrant/model';
import type { Config } from '@warrant/platform';
import { z } from 'zod';
import { examine, fail, note, ok, type Finding, type Verdict } from './finding.js';

const TIERS: Tier[] = ['standard', 'fast', 'deep'];
const REMEDY = 'Check OPENAI_BASE_URL, OPENAI_API_KEY and the name of the model; see docs/models.md.';

/** One short call to each model. A rate limit is reported, not waited for. */
export const examineModels = ({ env }: Config): Promise<Finding[]>[] => [
  examine('Model', (signal) => chatWithEach(env, signal), REMEDY),
  examine('Embeddings', (signal) => embed(env, signal), REMEDY),
];

async function chatWithEach(env: Config['env'], signal: AbortSignal): Promise<Verdict[]> {
  const settings = readModelSettings(env);
  if (!settings) return [note('None is set, so reports quote their sources. See docs/models.md.')];
  const tierOf = new Map(TIERS.map((tier) => [settings.models[tier], tier]));
  return Promise.all([...tierOf.values()].map((tier) => chat({ ...settings, queueMs: 0 }, tier, signal)));
}

async function chat(settings: ModelSettings, tier: Tier, signal: AbortSignal): Promise<Verdict> {
  const [model, startedAt] = [new Model(settings), Date.now()];
  try {
    const messages = [{ role: 'user', content: 'Say whether you are ready, as JSON.' } as const];
    await model.ask({ tier, name: 'readiness', schema: z.object({ status: z.string() }), messages, signal });
    return ok(`${settings.models[tier]} kept to a reply schema, in ${Date.now() - startedAt} ms.`);
  } catch (error) {
    if (!isProblem(error, 'model_reply_unusable')) throw error;
    return fail(`${error.message} Try WARRANT_MODEL_JSON=object or prompt, or another model.`);
  } finally {
    await model.close();
  }
}

async function embed(env: Config['env'], signal: AbortSignal): Promise<Verdict[]> {
  const settings = readEmbeddingSettings(env);
  if (!settings) return [];
  const embedder = new Embedder({ ...settings, queueMs: 0 });
  const vectors = await embedder.embed(['ready'], signal).finally(() => embedder.close());
  return vectors.map(({ length }) => ok(`${settings.model} gives vectors of ${length} numbers.`));
}
