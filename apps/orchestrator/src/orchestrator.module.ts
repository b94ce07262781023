import { Module } from '@nestjs/common';
import { Gauges } from './gauges.js';
import { LostTasks } from './lost-tasks.js';
import { OrchestratorController } from './orchestrator.controller.js';
import { Outbox } from './outbox.js';
import { SessionStore } from './session-store.js';
import { Sessions } from './sessions.js';
import { Sweep } from './sweep.js';

@Module({
  controllers: [OrchestratorController],
  providers: [Sessions, SessionStore, Outbox, Sweep, LostTasks, Gauges],
})
export class OrchestratorModule {}
