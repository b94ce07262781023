import { Config } from '@warrant/platform';
import { EXIT } from '../exit-codes.js';
import { examineMcpServers } from '../mcp/examine.js';
import { print, printJson } from '../run/terminal.js';
import { examine, ok, type Finding } from './finding.js';
import { examineModels } from './models.js';
import { examineServers } from './servers.js';
import { examineSources } from './sources.js';

/** Changes nothing, so it is safe beside a running Warrant. */
export async function doctorCommand({ json }: { json?: boolean }): Promise<number> {
  const checks: Promise<Finding[]>[] = [];
  const settings = await examine('Settings', async () => {
    const config = new Config(process.env);
    checks.push(
      ...examineServers(config),
      ...examineModels(config),
      examineSources(config),
      examineMcpServers(config),
    );
    new (await import('@warrant/gateway')).IdentitySettings(config);
    return ok('They are valid.');
  });

  const findings = [...settings, ...(await Promise.all(checks)).flat()];
  const width = Math.max(...findings.map(({ subject }) => subject.length));
  const lineOf = ({ verdict, subject, detail }: Finding) =>
    `${verdict.padEnd(4)}  ${subject.padEnd(width)}  ${detail}`;
  if (json) printJson(findings);
  else print(findings.map(lineOf).join('\n'));
  return findings.some(({ verdict }) => verdict === 'FAIL') ? EXIT.failed : EXIT.complete;
}
