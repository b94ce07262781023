import { Log, type Config } from '@warrant/platform';
import { examine, fail, ok, type Finding } from '../doctor/finding.js';

/** Asks each registered MCP server for its tools, and calls none. */
export async function examineMcpServers(config: Config): Promise<Finding[]> {
  if (!config.env.WARRANT_MCP_SERVERS) return [];
  return examine('MCP servers', async () => {
    const { Registry } = await import('@warrant/tool-executor');
    const tools = (await new Registry(config, new Log('silent')).all()).filter((tool) => tool.mcp_server);
    const faults = new Set(tools.flatMap(({ unavailable }) => unavailable ?? []));
    if (faults.size > 0) return fail(`${[...faults].join(' ')} Check WARRANT_MCP_SERVERS.`);
    return ok(`They offer ${tools.map(({ id }) => id).join(', ')}.`);
  });
}
