import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { CheckClaim, parseInput } from '@warrant/contracts';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';

@Controller('api/claims')
export class ClaimsController {
  constructor(private readonly bus: Bus) {}

  @Post('check')
  @Requires('run')
  @HttpCode(200)
  check(@Who() { tenant_id }: Caller, @Body() body: unknown) {
    return this.bus.request('claims.check', { tenant_id, ...parseInput(CheckClaim, body) });
  }
}
