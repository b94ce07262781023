import { Module } from '@nestjs/common';
import { HitlController } from './hitl.controller.js';
import { PlanEditor } from './plan-editor.js';
import { Webhooks } from './webhooks.js';

@Module({ controllers: [HitlController], providers: [PlanEditor, Webhooks] })
export class HitlModule {}
