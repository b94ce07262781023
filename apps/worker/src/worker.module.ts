import { Module } from '@nestjs/common';
import { ModelController } from './model.controller.js';
import { WorkerController } from './worker.controller.js';

@Module({ controllers: [WorkerController, ModelController] })
export class WorkerModule {}
