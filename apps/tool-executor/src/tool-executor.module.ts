import { Module } from '@nestjs/common';
import { Drafting } from './drafting.js';
import { Executor } from './executor.js';
import { Registry } from './registry.js';
import { ToolsController } from './tools.controller.js';

@Module({ controllers: [ToolsController], providers: [Registry, Executor, Drafting] })
export class ToolExecutorModule {}
