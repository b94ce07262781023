import type { Type } from '@nestjs/common';
import { Problem, type ServiceName } from '@warrant/contracts';
import { Config } from './config.js';
import type { Host } from './host.js';
import { requireServers, serve } from './serve.js';

/** The whole of a service's own entry point. */
export async function runService(name: ServiceName, module: Type): Promise<Host> {
  try {
    return await serve({ [name]: () => Promise.resolve(module) }, requireServers(new Config(process.env)));
  } catch (error) {
    console.error(error instanceof Problem ? `${name}: ${error.message}` : error);
    process.exit(1);
  }
}
