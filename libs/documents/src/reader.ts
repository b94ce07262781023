import { type DataTable, LIMITS, Problem, type SourceDraft } from '@warrant/contracts';

export interface UploadedFile {
  name: string;
  bytes: Uint8Array;
}

export type Progress = (fraction: number) => void;

/** A source as one format finds it. What it leaves out is unknown, and takes a default. */
export type FoundRecord = Pick<SourceDraft, 'blocks'> & Partial<SourceDraft>;

export interface Reading {
  records: FoundRecord[];
  tables?: DataTable[];
  pages?: number;
  unread_pages?: number[];
  warnings?: string[];
}

export type Reader = (file: UploadedFile, onProgress: Progress) => Reading | Promise<Reading>;

export const unreadable = (detail: string, cause?: unknown): Problem =>
  new Problem('unreadable_file', detail, { cause });

export function checkPageCount(count: number, unit: 'pages' | 'slides'): void {
  if (count > LIMITS.pages)
    throw new Problem('too_large', `The file has ${count} ${unit}. The limit is ${LIMITS.pages}.`);
}

export function unreadWarnings(unread: number[], unit: 'Pages' | 'Slides'): string[] {
  const more = unread.length > 20 ? ` and ${unread.length - 20} more` : '';
  return unread.length > 0
    ? [`${unit} with no text layer were not read: ${unread.slice(0, 20).join(', ')}${more}.`]
    : [];
}
