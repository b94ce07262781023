import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { configurationPage } from './configuration-page.js';
import { eventsPage } from './events-page.js';
import { openApiDocument } from './openapi.js';
import { ROOT } from './program.js';

// Writes the generated files. With --check it only names those that are out of date.

const files = {
  'apps/gateway/openapi.json': JSON.stringify(openApiDocument()),
  'docs/configuration.md': configurationPage(),
  'docs/events.md': eventsPage(),
};

for (const [name, text] of Object.entries(files)) {
  const filepath = join(ROOT, name);
  const formatted = await format(text, { ...(await resolveConfig(filepath)), filepath });
  if (!process.argv.includes('--check')) await writeFile(filepath, formatted);
  else if (formatted !== (await readFile(filepath, 'utf8'))) {
    console.error(`${name} is out of date. Run \`npm run docs\`.`);
    process.exitCode = 1;
  }
}
