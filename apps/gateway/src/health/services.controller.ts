import { Controller, Get } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import type { Health } from '@warrant/contracts';
import { Readiness, surveyHealth } from '@warrant/platform';
import { Requires } from '../identity/access.js';

@Controller('api/health')
export class ServicesController {
  constructor(
    private readonly readiness: Readiness,
    private readonly bus: Bus,
  ) {}

  /** The gateway speaks for itself, since it can do that with the bus down. */
  @Get()
  @Requires('manage')
  health(): Promise<Health> {
    return surveyHealth((service) =>
      service === 'gateway' ? this.readiness.of(service) : this.bus.request(`health.${service}`, {}),
    );
  }
}
