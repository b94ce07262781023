import { Module } from '@nestjs/common';
import { Executor } from './executor.js';
import { ToolsController } from './tools.controller.js';

@Module({ controllers: [ToolsController], providers: [Executor] })
export class ToolExecutorModule {}
