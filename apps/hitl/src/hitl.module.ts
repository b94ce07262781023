import { Module } from '@nestjs/common';
import { HitlController } from './hitl.controller.js';
import { PlanEditor } from './plan-editor.js';

@Module({ controllers: [HitlController], providers: [PlanEditor] })
export class HitlModule {}
