import { runService } from '@warrant/platform';
import { HitlModule } from './hitl.module.js';

await runService('hitl', HitlModule);
