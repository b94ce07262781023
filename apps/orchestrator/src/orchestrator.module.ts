import { Module } from '@nestjs/common';
import { Gauges } from './gauges.js';
import { OrchestratorController } from './orchestrator.controller.js';
import { Outbox } from './outbox.js';
import { SessionStore } from './session-store.js';
import { Sessions } from './sessions.js';
import { Sweep } from './sweep.js';

@Module({ controllers: [OrchestratorController], providers: [Sessions, SessionStore, Outbox, Sweep, Gauges] })
export class OrchestratorModule {}
