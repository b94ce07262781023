import { spawnSync } from 'node:child_process';
import type { Citation } from '@warrant/contracts';
import { runMission } from '@warrant/testing';
import { CORPUS } from '../data.js';
import { allOf, timed, under, unlimitedTenant, type Part } from '../part.js';

const PDFS = ['label-metformin.pdf', 'journal-dvt-prophylaxis.pdf'];
const SAFETY = 'What is known about the safety of metformin?';
/** The paper's bibliography is full of this question's words. */
const TRAUMA = 'How well does heparin prevent venous thromboembolism in trauma patients?';
const BOXED_WARNING = /boxed warning|warning: lactic acidosis/i;
/** "2004, 240:490-496" and "2004;240(3):490". */
const JOURNAL_LOCATOR = /\b(?:19|20)\d\d[,;] ?\d+(?:\([^)]{1,12}\))?: ?\d/;

const lettersOf = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^a-z\d]/g, '');

export const digest: Part = async function* ({ data, start }) {
  const client = await unlimitedTenant(await start());
  for (const file of [CORPUS, ...PDFS.map((name) => `documents/${name}`)]) await data.upload(client, file);

  const { result: safety, ms } = await timed(() => runMission(client, { goal: SAFETY }));
  yield under('Digest: the metformin mission takes', ms / 1000, 2, 's');

  const { sections, claims } = await client.report(safety.session_id);
  const [opening] = sections.flatMap(({ blocks }) => blocks);
  const lead = claims.find(
    ({ claim_id }) => opening && 'claim_ids' in opening && opening.claim_ids[0] === claim_id,
  );
  const heading = `${opening?.type === 'list' ? (opening.label ?? '') : ''} ${lead?.text ?? ''}`;
  const leads = BOXED_WARNING.test(heading) && /lactic acidosis/i.test(heading);
  yield allOf('Digest: leads with the boxed warning', 1, leads ? [] : [heading]);

  const quotes: (Citation & { sliced: string; file: string })[] = [];
  for (const { session_id } of [safety, await runMission(client, { goal: TRAUMA })]) {
    for (const citation of (await client.report(session_id)).claims.flatMap(({ citations }) => citations)) {
      const { text, facts } = await client.source(session_id, citation.source_id);
      quotes.push({
        ...citation,
        sliced: text.slice(citation.start, citation.end),
        file: facts.file_name ?? '',
      });
    }
  }
  const check = (name: string, among: typeof quotes, isRight: (quote: (typeof quotes)[number]) => boolean) =>
    allOf(
      name,
      among.length,
      among.filter((one) => !isRight(one)).map(({ quote }) => quote),
    );
  yield check('Digest: quotes that slice from their source', quotes, ({ sliced, quote }) => sliced === quote);
  yield check(
    'Digest: quotes from outside a bibliography',
    quotes,
    ({ quote }) => !JOURNAL_LOCATOR.test(quote),
  );
  yield check(
    'Digest: PDF quotes on their page, by pdftotext',
    quotes.filter(({ file }) => PDFS.includes(file)),
    ({ file, page, quote }) => {
      const printed = lettersOf(pageText(data.path(`documents/${file}`), page ?? 0));
      // Two readers may put a row's cells in different orders.
      return page !== undefined && quote.split(' | ').every((cell) => printed.includes(lettersOf(cell)));
    },
  );
};

/** Poppler shares no code with Warrant's reader. One of its modes misplaces subscripts, and the other mixes columns. */
function pageText(path: string, page: number): string {
  const readings = ['-raw', '-layout'].map((mode) =>
    spawnSync('pdftotext', [mode, '-f', String(page), '-l', String(page), path, '-'], { encoding: 'utf8' }),
  );
  if (readings.some(({ error }) => error))
    throw new Error('Checking pages takes pdftotext. Install poppler-utils.');
  return readings.map(({ stdout }) => stdout).join();
}
