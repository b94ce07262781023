import { Module } from '@nestjs/common';
import { Drafting } from './drafting.js';
import { Executor } from './executor.js';
import { ToolsController } from './tools.controller.js';

@Module({ controllers: [ToolsController], providers: [Executor, Drafting] })
export class ToolExecutorModule {}
