import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { PDFDocument, StandardFonts } from 'pdf-lib';
import { CORPUS, type Abstract } from '../data.js';
import { allOf, timed, under, unlimitedTenant, type Part } from '../part.js';

const PAGES = 500;
const COLUMN_LEFTS = [40, 315];
const LINES_A_COLUMN = 68;
const LINE = /\S.{0,58}(?= |$)/g;

export const largePdf: Part = async function* ({ data, start }) {
  const { bytes, lastLine } = await densePdf(data.rows<Abstract>(CORPUS));
  const warrant = await start();
  // A first start creates the database, and the memory left over from that would flatter the figure.
  await warrant.crash();
  const [client, bystander] = [await unlimitedTenant(warrant), await unlimitedTenant(warrant)];
  await data.upload(bystander, 'note.txt', 'Aspirin lowered the risk of stroke.');
  const requests = [
    () => bystander.json('GET', '/api/documents'),
    () => bystander.callTool('rag_search', { query: 'aspirin' }),
  ];
  for (const request of requests) await request();
  // Long enough for the thread that read the note to end.
  await sleep(6_000);

  const megabytes = () => residentMegabytes(warrant.processes.all?.pid);
  const idle = await megabytes();
  const reading = timed(async () => {
    await data.upload(client, 'dense.pdf', bytes);
    return client.callTool('rag_search', { query: lastLine });
  });
  const [{ result, ms }, sizes, ...waits] = await Promise.all([
    reading,
    sampleDuring(reading, 200, megabytes),
    ...requests.map((request) => sampleDuring(reading, 50, async () => (await timed(request)).ms)),
  ]);

  const isFound = result.results.some(({ page }) => page === PAGES);
  yield under(`${PAGES}-page PDF: searchable after`, ms / 1000, 30, 's');
  yield allOf(`${PAGES}-page PDF: last line found on its page`, 1, isFound ? [] : [lastLine]);
  yield under(`${PAGES}-page PDF: memory above idle`, Math.max(...sizes) - idle, 500, 'MB');
  yield under(`${PAGES}-page PDF: slowest other request meanwhile`, Math.max(...waits.flat()), 100, 'ms');
};

/** Two full columns of small type a page, about 1,100 words, under a running header. */
async function densePdf(corpus: Abstract[]): Promise<{ bytes: Uint8Array; lastLine: string }> {
  const lines = corpus.flatMap(({ text }) => text.replace(/[^ -~]/g, ' ').match(LINE) ?? []);
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(StandardFonts.TimesRoman);
  let column: string[] = [];
  for (let number = 1; number <= PAGES; number++) {
    const page = pdf.addPage([595, 842]);
    page.setFont(font);
    page.drawText(`Collected abstracts, page ${number}`, { x: 40, y: 810, size: 8 });
    for (const x of COLUMN_LEFTS) {
      column = lines.splice(0, LINES_A_COLUMN);
      page.drawText(column.join('\n'), { x, y: 780, size: 9, lineHeight: 11 });
    }
  }
  return { bytes: await pdf.save(), lastLine: column.slice(-2).join(' ') };
}

async function sampleDuring(work: Promise<unknown>, pauseMs: number, sample: () => Promise<number>) {
  const ended = Promise.allSettled([work]);
  const samples: number[] = [];
  do samples.push(await sample());
  while (!(await Promise.race([ended, sleep(pauseMs)])));
  return samples;
}

async function residentMegabytes(pid: number | undefined): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(pid)]);
  return Number(stdout) / 1024;
}
