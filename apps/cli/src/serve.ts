import { Config, requireServers, serve } from '@warrant/platform';
import { openForLocalUse } from './first-tenant.js';
import { keyFile } from './local-files.js';
import { SERVICES, type ServiceName } from './services.js';

const EXAMPLE = 'run "Is veltrazine safe and effective for preventing migraine?" --examples';

/** By how this was started. `--no` keeps npx from fetching someone else's package of that name. */
const COMMANDS: Partial<Record<string, string>> = {
  start: 'npm run warrant --',
  warrant: 'npm run warrant --',
  npx: 'npx --no warrant',
};

export async function serveCommand(only?: ServiceName[]): Promise<void> {
  const config = only ? requireServers(new Config(process.env)) : new Config(process.env);
  const services = only ? Object.fromEntries(only.map((name) => [name, SERVICES[name]])) : SERVICES;
  const host = await serve(services, config);
  const local = config.embedded ? await openForLocalUse(host, config) : undefined;

  const where = config.embedded
    ? `embedded, data in ${config.dataDirectory}`
    : Object.keys(services).join(', ');
  const lines = [`\nWarrant is ready at ${host.url} (${where})`];
  if (local) {
    const kept = keyFile(config.dataDirectory).path;
    const command = COMMANDS[process.env.npm_lifecycle_event ?? ''] ?? 'warrant';
    lines.push(local.made ? `API key: ${local.key}\n  It is kept in ${kept}` : `The API key is in ${kept}`);
    const link = await (await import('@warrant/gateway')).signInLink(host, local.key);
    if (link) lines.push(`Open the console: ${link}\n  The link works once, within ten minutes.`);
    if (!process.env.WARRANT_MODEL) {
      lines.push('No model is set, so reports quote their sources. docs/models.md says how to add one.');
    }
    lines.push(`\nTry it, in another terminal:\n  ${command} ${EXAMPLE}\n`);
  }
  console.log(lines.join('\n'));
  if ('gateway' in services) await (await import('@warrant/gateway')).showOperatorKey(host);
}
