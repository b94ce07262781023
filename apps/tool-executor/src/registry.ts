import { Injectable } from '@nestjs/common';
import { localTools } from '@warrant/analysis';
import { Problem } from '@warrant/contracts';
import { Config, Log } from '@warrant/platform';
import { outsideTools } from '@warrant/sources';
import { countTools } from './count-tools.js';
import { OutsideServer } from './mcp/outside-server.js';
import { readServers } from './mcp/settings.js';
import { ragSearch } from './rag-search.js';
import type { AnyTool } from './tool-context.js';

const builtIn: AnyTool[] = [ragSearch, ...outsideTools, ...countTools, ...localTools];

/** Warrant's own tools, and those of the operator's MCP servers. */
@Injectable()
export class Registry {
  private readonly servers: OutsideServer[];

  constructor({ env }: Config, log: Log) {
    this.servers = readServers(env).map((settings) => new OutsideServer(settings, log));
  }

  async all(): Promise<AnyTool[]> {
    return builtIn.concat(...(await Promise.all(this.servers.map((server) => server.tools()))));
  }

  async find(id: string): Promise<AnyTool> {
    const among = (await this.servers.find((server) => server.has(id))?.tools()) ?? builtIn;
    const tool = among.find((candidate) => candidate.id === id);
    if (!tool) throw new Problem('not_found', 'There is no such tool. GET /api/tools lists them.');
    return tool;
  }
}
