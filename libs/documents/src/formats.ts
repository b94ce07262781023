import { extname } from 'node:path';
import { Problem } from '@warrant/contracts';
import type { Reader, UploadedFile } from './reader.js';

interface Format {
  name: string;
  extensions: string[];
  load: () => Promise<{ read: Reader }>;
}

const FORMATS: Format[] = [
  { name: 'pdf', extensions: ['.pdf'], load: () => import('./formats/pdf.js') },
  { name: 'docx', extensions: ['.docx'], load: () => import('./formats/docx.js') },
  { name: 'pptx', extensions: ['.pptx'], load: () => import('./formats/pptx.js') },
  { name: 'xlsx', extensions: ['.xlsx'], load: () => import('./formats/xlsx.js') },
  { name: 'csv', extensions: ['.csv'], load: () => import('./formats/csv.js') },
  { name: 'tsv', extensions: ['.tsv'], load: () => import('./formats/csv.js') },
  { name: 'html', extensions: ['.html', '.htm'], load: () => import('./formats/html.js') },
  { name: 'markdown', extensions: ['.md', '.markdown'], load: () => import('./formats/markdown.js') },
  { name: 'latex', extensions: ['.tex'], load: () => import('./formats/latex.js') },
  { name: 'text', extensions: ['.txt', '.text'], load: () => import('./formats/text.js') },
  { name: 'jsonl', extensions: ['.jsonl', '.ndjson'], load: () => import('./formats/jsonl.js') },
  { name: 'ris', extensions: ['.ris'], load: () => import('./formats/ris.js') },
  { name: 'bibtex', extensions: ['.bib', '.bibtex'], load: () => import('./formats/bibtex.js') },
  { name: 'nbib', extensions: ['.nbib'], load: () => import('./formats/nbib.js') },
];

function findFormat(fileName: string): Format {
  const extension = extname(fileName.trim()).toLowerCase();
  const format = FORMATS.find(({ extensions }) => extensions.includes(extension));
  if (format) return format;
  const refused = extension ? `${extension.slice(0, 20)} files` : 'a file with no extension';
  const supported = FORMATS.flatMap(({ extensions }) => extensions).join(', ');
  throw new Problem('unsupported_type', `Warrant cannot read ${refused}. It reads ${supported}.`);
}

/** The format that a file's extension names. Throws `unsupported_type`, and loads no reader. */
export const formatOf = (fileName: string): string => findFormat(fileName).name;

/** PubMed and other databases save their reference lists as `.txt`, so there the content decides. */
export async function formatToRead({ name, bytes }: UploadedFile): Promise<Format> {
  const named = findFormat(name);
  if (named.name !== 'text') return named;
  const { referenceFormatOf } = await import('./reference-list.js');
  const found = referenceFormatOf(bytes);
  return FORMATS.find((format) => format.name === found) ?? named;
}

/** Formats that share a reader, or that `formatToRead` tells apart by content. */
const ALIKE = [
  ['csv', 'tsv'],
  ['text', 'ris'],
  ['text', 'bibtex'],
  ['text', 'nbib'],
];

/** Whether a file needs no second reading under another name. Throws `unsupported_type`. */
export function areReadAlike(oneName: string, otherName: string): boolean {
  const [one, other] = [formatOf(oneName), formatOf(otherName)];
  return one === other || ALIKE.some((pair) => pair.includes(one) && pair.includes(other));
}
