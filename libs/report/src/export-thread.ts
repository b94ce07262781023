import type { Report } from '@warrant/contracts';
import { reportFormats, type FormatName } from './formats.js';

export interface ExportJob {
  format: FormatName;
  report: Report;
}

export default ({ format, report }: ExportJob) => reportFormats[format].render(report);
