import { setTimeout as sleep } from 'node:timers/promises';
import { Controller, Get, Res, SetMetadata } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { Database, Volatile } from '@warrant/store';
import type { FastifyReply } from 'fastify';
import { Metrics } from './metrics.js';

/** The metadata key under which every HTTP route says who may call it. */
export const ACCESS = 'warrant:access';

@Controller()
@SetMetadata(ACCESS, 'anyone')
export class HealthController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly volatile: Volatile,
    private readonly metrics: Metrics,
  ) {}

  @Get('health/live')
  live() {
    return { status: 'ok' };
  }

  @Get('health/ready')
  async ready(@Res({ passthrough: true }) reply: FastifyReply) {
    const [postgres, nats, redis] = await Promise.all([this.database, this.bus, this.volatile].map(probe));
    const checks = { postgres, nats, redis };
    const ready = Object.values(checks).every((state) => state === 'up');
    void reply.status(ready ? 200 : 503);
    return { status: ready ? 'ok' : 'unavailable', checks };
  }

  @Get('metrics')
  scrape(@Res({ passthrough: true }) reply: FastifyReply) {
    void reply.type(this.metrics.registry.contentType);
    return this.metrics.registry.metrics();
  }
}

const probe = (dependency: { check(): Promise<void> }) =>
  Promise.race([
    dependency.check().then(
      () => 'up',
      () => 'down',
    ),
    sleep(3_000, 'down', { ref: false }),
  ]);
