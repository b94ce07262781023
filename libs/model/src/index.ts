export { Embedder } from './embedder.js';
export {
  Model,
  type Answer,
  type Message,
  type Question,
  type Spent,
  type ToolOffer,
  type ToolTurn,
} from './model.js';
export type { Usage, Watch } from './reply.js';
export {
  ModelVariables,
  readEmbeddingSettings,
  readModelSettings,
  type EmbeddingSettings,
  type ModelSettings,
  type Price,
  type Tier,
} from './settings.js';
