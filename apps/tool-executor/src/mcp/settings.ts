import { parseInput, Problem } from '@warrant/contracts';
import type { Config } from '@warrant/platform';
import { z } from 'zod';

/** Model providers take no longer name for a tool. */
const LONGEST_ID = 64;

const Strings = z.record(z.string(), z.string());

const Server = z
  .strictObject({
    url: z.url({ protocol: /^https?$/, error: 'must be an address such as https://host/mcp' }).optional(),
    headers: Strings.optional(),
    command: z.string().min(1).optional(),
    args: z.array(z.string()).optional(),
    env: Strings.optional(),
    tools: z.array(z.string().min(1), { error: 'must list the names of the tools to use' }).min(1),
    timeout_s: z.number().positive().max(120).default(30),
  })
  .refine(({ url, command }) => !url !== !command, 'must have either a url or a command');

export const McpVariables = z.object({
  WARRANT_MCP_SERVERS: z
    .record(z.string().regex(/^[a-z][a-z0-9_]*$/), Server, {
      error: 'must be an object of servers, each under a snake_case name',
    })
    .describe('Outside MCP servers and the tools to use, as JSON'),
});

export type ServerSettings = z.infer<typeof Server> & { name: string };

export const toolId = (server: string, tool: string): string =>
  `mcp_${server}_${tool.replace(/\W/g, '_').toLowerCase()}`;

export function readServers({ WARRANT_MCP_SERVERS: json }: Config['env']): ServerSettings[] {
  if (!json) return [];
  const variables = parseInput(McpVariables, { WARRANT_MCP_SERVERS: parseJson(json) }, 'wrong_setting');
  const servers = Object.entries(variables.WARRANT_MCP_SERVERS).map(([name, one]) => ({ name, ...one }));

  const ids = servers.flatMap(({ name, tools }) => tools.map((tool) => toolId(name, tool)));
  const unfit = ids.find((id, index) => id.length > LONGEST_ID || ids.indexOf(id) < index);
  if (!unfit) return servers;
  const why = unfit.length > LONGEST_ID ? `is longer than ${LONGEST_ID} characters` : 'would name two tools';
  throw new Problem('wrong_setting', `WARRANT_MCP_SERVERS: the id ${unfit} ${why}`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which may hold a secret.
    throw new Problem('wrong_setting', 'WARRANT_MCP_SERVERS: must be JSON');
  }
}
