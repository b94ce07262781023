import fs from 'node:fs';
import { Problem } from '@warrant/contracts';
// Node 20's own parser loses the line after one that holds only spaces.
import { parse } from 'dotenv';

/** Takes settings from `.env` in the current folder. A variable that is already set, even to nothing, wins. */
export function readEnvFile(): void {
  // Python users have a folder of this name.
  if (!fs.statSync('.env', { throwIfNoEntry: false })?.isFile()) return;
  for (const [name, value] of Object.entries(parse(readText('.env')))) {
    if (process.env[name] !== undefined || name.startsWith('NODE_')) continue;
    // A folder that someone else made must not be able to run programs. JSON could hide the word behind an escape.
    if (name === 'WARRANT_MCP_SERVERS' && /"command"|\\u/.test(value))
      throw new Problem(
        'wrong_setting',
        `.env may not name an MCP program to run. Set ${name} in the environment.`,
      );
    process.env[name] = value;
  }
}

function readText(path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(fs.readFileSync(path));
  } catch (cause) {
    throw new Problem('wrong_setting', `${path} cannot be read as UTF-8 text: ${(cause as Error).message}`);
  }
}
