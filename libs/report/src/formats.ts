import type { Report } from '@warrant/contracts';
import { renderMarkdown } from './markdown/render.js';

export interface ReportFormat {
  content_type: string;
  /** Without the dot. */
  extension: string;
  render(report: Report): string | Uint8Array | Promise<string | Uint8Array>;
}

const formats = {
  json: {
    content_type: 'application/json; charset=utf-8',
    extension: 'json',
    render: (report) => `${JSON.stringify(report, null, 2)}\n`,
  },
  md: { content_type: 'text/markdown; charset=utf-8', extension: 'md', render: renderMarkdown },
} satisfies Record<string, ReportFormat>;

/** Every export, by its name in `?format=`. */
export const reportFormats: Record<keyof typeof formats, ReportFormat> = formats;
