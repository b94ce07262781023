import { Body, Controller, Delete, Get, Param, Patch, Post } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { ChangeTenant, CreateTenant, parseInput } from '@warrant/contracts';
import { wholeList } from '../http/page.js';
import { Requires } from './access.js';
import { Callers } from './callers.js';
import { Tenants } from './tenants.js';

@Controller('api/tenants')
@Requires('operator')
export class TenantsController {
  constructor(
    private readonly tenants: Tenants,
    private readonly callers: Callers,
    private readonly bus: Bus,
  ) {}

  @Post()
  create(@Body() body: unknown) {
    const { name, limits } = parseInput(CreateTenant, body);
    return this.tenants.create(name, limits);
  }

  @Get()
  async list() {
    return wholeList(await this.tenants.list());
  }

  @Get(':id')
  async get(@Param('id') id: string) {
    return { ...(await this.tenants.get(id)), usage: await this.tenants.usage(id) };
  }

  @Patch(':id')
  async change(@Param('id') id: string, @Body() body: unknown) {
    const { tenant_id } = await this.tenants.get(id);
    await this.tenants.changeLimits(tenant_id, parseInput(ChangeTenant, body).limits);
    this.callers.changed();
    return this.tenants.get(tenant_id);
  }

  @Delete(':id')
  async erase(@Param('id') id: string) {
    const { tenant_id } = await this.tenants.get(id);
    const erasure = await this.bus.request('tenants.erase', { tenant_id });
    this.callers.changed();
    return erasure;
  }
}
