import { runService } from '@warrant/platform';
import { MemoryModule } from './memory.module.js';

await runService('memory', MemoryModule);
