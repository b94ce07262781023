import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { mcpServer } from '@warrant/gateway/mcp';
import { Connector } from '../run/connect.js';

/** Standard output carries the protocol, and nothing else. Warrant is looked for at the first call of a tool. */
export async function mcpCommand(): Promise<void> {
  const connector = new Connector();
  const server = serveStdio(() => mcpServer({ use: (act) => connector.use(act), onFault: console.error }));
  await new Promise((resolve) => {
    process.stdin.once('end', resolve);
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, resolve);
  });
  await server.close();
  await connector.close();
  process.exit(0);
}
