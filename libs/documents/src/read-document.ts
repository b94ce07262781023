import { type DataTable, LIMITS, Problem, type SourceDraft } from '@warrant/contracts';
import { formatOf, formatToRead } from './formats.js';
import { type FoundRecord, type Progress, unreadable, type UploadedFile } from './reader.js';

export interface ReadDocument {
  format: string;
  records: SourceDraft[];
  tables: DataTable[];
  pages?: number;
  /** Pages whose content could not be read as text, such as scans. */
  unread_pages: number[];
  warnings: string[];
}

/**
 * Reads a file into citable sources, in the caller's thread.
 * Throws `unsupported_type`, `too_large` or `unreadable_file`, naming the cause.
 */
export async function readDocument(
  file: UploadedFile,
  onProgress: Progress = () => undefined,
): Promise<ReadDocument> {
  // A new manuscript's bibliography has no entry yet.
  const mayBeEmpty = formatOf(file.name) === 'bibtex';
  if (file.bytes.length === 0 && !mayBeEmpty) throw unreadable('The file is empty.');
  if (file.bytes.length > LIMITS.uploadBytes) {
    throw new Problem('too_large', `The file is larger than ${LIMITS.uploadBytes / 2 ** 20} MB.`);
  }
  const format = await formatToRead(file);
  const { read } = await format.load();
  const reading = await read(file, onProgress);
  const records = reading.records
    .filter(({ blocks }) => blocks.length > 0)
    .map((record) => withDefaults(record, file.name));
  if (records.length === 0 && !mayBeEmpty) throw unreadable('The file is empty: it holds no text.');
  onProgress(1);
  return { format: format.name, tables: [], unread_pages: [], warnings: [], ...reading, records };
}

function withDefaults({ title, facts, ...found }: FoundRecord, fileName: string): SourceDraft {
  return {
    kind: 'document',
    url: null,
    identifiers: {},
    retracted: null,
    ...found,
    title: title || fileName,
    facts: { ...known(facts ?? {}), file_name: fileName },
  };
}

const known = <T extends object>(facts: T): Partial<T> =>
  Object.fromEntries(
    Object.entries(facts).filter(([, value]) => value !== undefined && String(value) !== ''),
  ) as Partial<T>;
