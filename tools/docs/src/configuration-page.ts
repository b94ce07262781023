import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { code, table } from './markdown.js';
import { ROOT } from './program.js';

interface Setting {
  topic: string;
  name: string;
  default: string | null;
  meaning: string;
}

/** The command line is asked, since nothing else may import all the services. */
export function configurationPage(): string {
  const command = [join(ROOT, 'apps/cli/dist/main.js'), 'environment', '--json'];
  const settings = JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' })) as Setting[];
  const sections = [...new Set(settings.map(({ topic }) => topic))].map((topic) => {
    const rows = settings
      .filter((setting) => setting.topic === topic)
      .map((setting) => [code(setting.name), setting.default ? code(setting.default) : '', setting.meaning]);
    return `## ${topic}\n\n${table(['Variable', 'Default', 'Meaning'], rows)}`;
  });

  return `# Configuration

Settings are environment variables. \`warrant\` and \`npm start\` also read \`.env\` in the current folder, and the environment
wins. An empty value counts as unset. A wrong one stops the start, and is named. \`warrant doctor\`
[tests them](operations.md#warrant-doctor).

[Models](models.md), [sources](sources.md), [MCP](mcp.md), [identity](identity.md) and [deployment](deployment.md) show them in use.
\`npm run docs\` generates this page from the schemas that check them, and \`warrant environment\` prints the same.

${sections.join('\n\n')}
`;
}
