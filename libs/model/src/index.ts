export { Embedder } from './embedder.js';
export { Model, type Answer, type Message, type Question } from './model.js';
export type { Usage } from './reply.js';
export {
  readEmbeddingSettings,
  readModelSettings,
  type EmbeddingSettings,
  type ModelSettings,
  type Tier,
} from './settings.js';
