import { Controller, Get, Query, Res, SetMetadata, type OnModuleInit } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import type { FastifyReply } from 'fastify';
import { Lifecycle } from './lifecycle.js';
import { Metrics } from './metrics.js';
import { needsOf, Readiness } from './readiness.js';

/** The metadata key under which every HTTP route says who may call it. */
export const ACCESS = 'warrant:access';

@Controller()
@SetMetadata(ACCESS, 'anyone')
export class HealthController implements OnModuleInit {
  constructor(
    private readonly lifecycle: Lifecycle,
    private readonly readiness: Readiness,
    private readonly bus: Bus,
    private readonly metrics: Metrics,
  ) {}

  onModuleInit(): void {
    const { bus, readiness, metrics } = this;
    const { services } = this.lifecycle;
    for (const service of services) bus.serve(`health.${service}`, () => readiness.of(service));
    metrics.gauge('dependency_up', 'Whether this process can use a server', 'dependency', async () => {
      const checks = await this.checks();
      return checks.map(([name, state]) => [name, Number(state === 'up')]);
    });
  }

  @Get('health/live')
  live() {
    return { status: 'ok' };
  }

  /** `?exclude=redis` suits a load balancer: services can work without Redis, and it would drop them all at once. */
  @Get('health/ready')
  async ready(@Res({ passthrough: true }) reply: FastifyReply, @Query('exclude') exclude: unknown) {
    const checks = await this.checks(exclude);
    const able = checks.every(([, state]) => state === 'up') ? 'ok' : 'unavailable';
    const status = this.lifecycle.draining ? 'draining' : able;
    void reply.status(status === 'ok' ? 200 : 503);
    return { status, checks: Object.fromEntries(checks) };
  }

  @Get('metrics')
  scrape(@Res({ passthrough: true }) reply: FastifyReply) {
    void reply.type(this.metrics.registry.contentType);
    return this.metrics.registry.metrics();
  }

  private async checks(exclude?: unknown) {
    const needs = needsOf(this.lifecycle.services).filter((name) => name !== exclude);
    const failing = await this.readiness.failing(needs);
    return needs.map((name) => [name, failing.includes(name) ? 'down' : 'up'] as const);
  }
}
