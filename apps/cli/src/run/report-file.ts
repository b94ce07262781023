import { access, constants, stat, writeFile } from 'node:fs/promises';
import { dirname, extname, resolve } from 'node:path';
import type { Client } from '@warrant/client';
import { Problem } from '@warrant/contracts';
import { reportFormats } from '@warrant/report';

const invalid = (detail: string) => new Problem('invalid_input', detail);

const FORMATS = new Map([
  ...Object.entries(reportFormats).map(([name, { extension }]) => [extension, name] as const),
  ['zip', 'bundle'],
]);

function formatOf(out: string): string {
  const format = FORMATS.get(extname(out).slice(1).toLowerCase());
  if (!format) throw invalid(`--out must end in .${[...FORMATS.keys()].join(', .')}`);
  return format;
}

const lookAt = (path: string) => stat(path).catch(() => undefined);

/** Finds what is wrong with the report's path before any work is done, or paid for. */
export async function checkTarget(out: string, inputs: string[] = []): Promise<void> {
  formatOf(out);
  const existing = await lookAt(out);
  if (existing?.isDirectory()) throw invalid('--out is a folder. Name a file.');
  const target = existing ? out : `${dirname(out)}/`;
  await access(target, constants.W_OK).catch(() =>
    Promise.reject(invalid(`The report cannot be written to ${target}`)),
  );
  for (const path of inputs) {
    const input = await lookAt(path);
    if (existing && input?.dev === existing.dev && input.ino === existing.ino)
      throw invalid(`--out would overwrite ${path}, which is one of the files.`);
  }
}

/** Returns what it wrote: the report, and beside it a zip of any files that the mission made. */
export async function saveReport(client: Client, session_id: string, out: string): Promise<string[]> {
  const path = resolve(out);
  await writeFile(path, await client.exportReport(session_id, formatOf(out)));
  if (!(await client.report(session_id)).files) return [path];
  const archive = path.replace(/\.\w+$/, '-files.zip');
  await writeFile(archive, await client.exportReport(session_id, 'zip'));
  return [path, archive];
}
