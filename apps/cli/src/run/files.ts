import { access, constants, readFile, stat } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import type { Client } from '@warrant/client';
import { LIMITS, Problem } from '@warrant/contracts';
import { reportFormats } from '@warrant/report';
import { flash, say } from './terminal.js';

const invalid = (detail: string) => new Problem('invalid_input', detail);

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

const FORMATS = new Map([
  ...Object.entries(reportFormats).map(([name, { extension }]) => [extension, name] as const),
  ['zip', 'bundle'],
]);

export function formatOf(out = 'report.md'): string {
  const format = FORMATS.get(extname(out).slice(1).toLowerCase());
  if (!format) throw invalid(`--out must end in .${[...FORMATS.keys()].join(', .')}`);
  return format;
}

/** Finds what is wrong with the paths before any work is done, or paid for. */
export async function checkPaths(files: string[], out: string | undefined): Promise<void> {
  for (const path of files) {
    const found = await stat(path).catch(() => undefined);
    if (!found) throw invalid(`${path}: there is no such file.`);
    if (found.isDirectory()) throw invalid(`${path} is a folder. Name its files, as in ${join(path, '*')}`);
    if (!found.isFile()) throw invalid(`${path} is not an ordinary file.`);
    if (found.size > LIMITS.uploadBytes)
      throw invalid(`${path}: a file may be at most ${LIMITS.uploadBytes / 2 ** 20} MB.`);
    await access(path, constants.R_OK).catch(() => Promise.reject(invalid(`${path}: permission denied.`)));
  }
  formatOf(out);
  const [folder, existing] = [dirname(out ?? '.'), out ? await stat(out).catch(() => undefined) : undefined];
  if (existing?.isDirectory()) throw invalid('--out is a folder. Name a file.');
  const target = out && existing ? out : `${folder}/`;
  await access(target, constants.W_OK).catch(() =>
    Promise.reject(invalid(`The report cannot be written to ${target}`)),
  );
  for (const path of existing ? files : []) {
    const { dev, ino } = await stat(path);
    if (dev === existing?.dev && ino === existing.ino)
      throw invalid(`--out would overwrite ${path}, which is one of the files.`);
  }
}

/** Returns the documents' ids, by path, once all are searchable. A report that silently lacked one would mislead, so any failure stops it. */
export async function uploadAll(client: Client, files: string[]): Promise<Map<string, string>> {
  const uploads = new Map<string, string>();
  for (const path of files) {
    const { document_id } = await client
      .upload(basename(path), await readFile(path))
      .catch((error: unknown) => {
        throw error instanceof Problem ? new Problem(error.code, `${path}: ${error.message}`) : error;
      });
    uploads.set(path, document_id);
  }
  const failures: string[] = [];
  for (const [path, id] of uploads) {
    const read = await client.whenRead(id, ({ progress }) =>
      flash(`Reading ${path}… ${Math.round(progress * 100)}%`),
    );
    flash('');
    if (read.error) failures.push(`${path}: ${read.error}`);
    else
      say(
        [
          `Read ${path} (${read.pages ? counted(read.pages, 'page') : counted(read.records, 'record')})`,
          ...read.warnings,
        ].join('\n  '),
      );
  }
  if (failures.length > 0) throw new Problem('unreadable_file', failures.join('\n'));
  return uploads;
}
