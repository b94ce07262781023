export { ToolExecutorModule } from './tool-executor.module.js';
