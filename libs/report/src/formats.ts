import type { Report } from '@warrant/contracts';
import { renderMarkdown } from './markdown/render.js';
import { renderBibtex } from './references/bibtex.js';
import { renderRis } from './references/ris.js';

export interface ReportFormat {
  content_type: string;
  /** Without the dot. */
  extension: string;
  /** It takes less time than handing the report to another thread would. */
  quick?: true;
  render(report: Report): string | Uint8Array | Promise<string | Uint8Array>;
}

const OFFICE = 'application/vnd.openxmlformats-officedocument';

// A format with a library of its own is loaded when it is first asked for.
const formats = {
  json: {
    content_type: 'application/json; charset=utf-8',
    extension: 'json',
    quick: true,
    render: (report) => `${JSON.stringify(report, null, 2)}\n`,
  },
  md: { content_type: 'text/markdown; charset=utf-8', extension: 'md', render: renderMarkdown },
  html: {
    content_type: 'text/html; charset=utf-8',
    extension: 'html',
    render: async (report) => (await import('./html/render.js')).renderHtml(report),
  },
  docx: {
    content_type: `${OFFICE}.wordprocessingml.document`,
    extension: 'docx',
    render: async (report) => (await import('./docx/render.js')).renderDocx(report),
  },
  xlsx: {
    content_type: `${OFFICE}.spreadsheetml.sheet`,
    extension: 'xlsx',
    render: async (report) => (await import('./xlsx/render.js')).renderXlsx(report),
  },
  bib: {
    content_type: 'application/x-bibtex; charset=utf-8',
    extension: 'bib',
    quick: true,
    render: renderBibtex,
  },
  ris: {
    content_type: 'application/x-research-info-systems; charset=utf-8',
    extension: 'ris',
    quick: true,
    render: renderRis,
  },
  zip: {
    content_type: 'application/zip',
    extension: 'zip',
    render: async (report) => (await import('./zip/render.js')).renderZip(report),
  },
} satisfies Record<string, ReportFormat>;

export type FormatName = keyof typeof formats;

/** Every export, by its name in `?format=`. */
export const reportFormats: Record<FormatName, ReportFormat> = formats;
