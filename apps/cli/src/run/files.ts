import { access, constants, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Client } from '@warrant/client';
import { LIMITS, Problem, type DocumentView } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { flash, say } from './terminal.js';

const invalid = (detail: string) => new Problem('invalid_input', detail);

/** Finds what is wrong with the paths before any work is done, or paid for. */
export async function checkFiles(files: string[]): Promise<void> {
  for (const path of files) {
    const found = await stat(path).catch(() => undefined);
    if (!found) throw invalid(`${path}: there is no such file.`);
    if (found.isDirectory()) throw invalid(`${path} is a folder. Name its files, as in ${join(path, '*')}`);
    if (!found.isFile()) throw invalid(`${path} is not an ordinary file.`);
    if (found.size > LIMITS.uploadBytes)
      throw invalid(`${path}: a file may be at most ${LIMITS.uploadBytes / 2 ** 20} MB.`);
    await access(path, constants.R_OK).catch(() => Promise.reject(invalid(`${path}: permission denied.`)));
  }
}

/** Returns the documents, by path, once all are searchable. A report that silently lacked one would mislead, so any failure stops it. */
export async function uploadAll(client: Client, files: string[]): Promise<Map<string, DocumentView>> {
  const uploads = new Map<string, DocumentView>();
  for (const path of files) {
    const document = await client.upload(basename(path), await readFile(path)).catch((error: unknown) => {
      throw error instanceof Problem ? new Problem(error.code, `${path}: ${error.message}`) : error;
    });
    uploads.set(path, document);
  }
  const failures: string[] = [];
  for (const [path, { document_id }] of uploads) {
    const read = await client.whenRead(document_id, ({ progress }) =>
      flash(`Reading ${path}… ${Math.round(progress * 100)}%`),
    );
    flash('');
    uploads.set(path, read);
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
