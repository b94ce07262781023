export { HitlModule } from './hitl.module.js';
