import { fileURLToPath } from 'node:url';
import staticFiles from '@fastify/static';
import { Module } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { BUILT_CONSOLE, PagesController } from './pages.controller.js';

@Module({ controllers: [PagesController] })
export class ConsoleModule {
  constructor({ httpAdapter }: HttpAdapterHost) {
    // The build compresses each file and names it for its content, so a browser may keep it for good.
    void httpAdapter.getInstance<FastifyInstance>().register(staticFiles, {
      root: fileURLToPath(new URL('assets', BUILT_CONSOLE)),
      prefix: '/assets/',
      preCompressed: true,
      index: false,
      immutable: true,
      maxAge: '1y',
    });
  }
}
