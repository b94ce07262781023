import { runService } from '@warrant/platform';
import { ToolExecutorModule } from './tool-executor.module.js';

await runService('tool-executor', ToolExecutorModule);
