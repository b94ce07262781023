import { Module } from '@nestjs/common';
import { HitlController } from './hitl.controller.js';

@Module({ controllers: [HitlController] })
export class HitlModule {}
