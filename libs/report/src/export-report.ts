import type { Report } from '@warrant/contracts';
import type { Piscina } from 'piscina';
import type { ExportJob } from './export-thread.js';
import { reportFormats, type FormatName } from './formats.js';
import { currentSources } from './wording/freshness.js';

type Pool = Piscina<ExportJob, string | Uint8Array>;

let pool: Promise<Pool> | undefined;

async function startPool(): Promise<Pool> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: new URL('../dist/export-thread.js', import.meta.url).href,
    execArgv: [],
    minThreads: 0,
    // Two, so that one long report does not hold up everyone else's.
    maxThreads: 2,
    idleTimeout: 60_000,
  });
}

/** Lays a report out in another thread: a long one takes a second, for which no request or stream should wait. */
export async function exportReport(format: FormatName, signed: Report): Promise<string | Uint8Array> {
  const report = format === 'json' ? signed : { ...signed, sources: currentSources(signed) };
  if (reportFormats[format].quick) return reportFormats[format].render(report);
  return (await (pool ??= startPool())).run({ format, report });
}
