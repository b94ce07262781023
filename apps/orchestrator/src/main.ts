import { runService } from '@warrant/platform';
import { OrchestratorModule } from './orchestrator.module.js';

await runService('orchestrator', OrchestratorModule);
