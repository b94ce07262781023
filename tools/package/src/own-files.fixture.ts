import fs from 'node:fs';
import { join } from 'node:path';
import { PDFDocument } from 'pdf-lib';

export const LABEL = 'Metformin caused lactic acidosis in 3 of 1000 patients with kidney disease.';
export const PAPER =
  'In a randomised trial, metformin caused diarrhoea as an adverse event in 12% of adults.';

/** The files that the first mission asks its reader to bring. */
export async function writeOwnFiles(folder) {
  const pdf = await PDFDocument.create();
  pdf.addPage().drawText(`The safety of metformin was studied.\n${LABEL}`, { x: 40, y: 700, size: 11 });
  const months = Array.from({ length: 36 }, (_, month) => {
    const date = new Date(Date.UTC(2020, month)).toISOString().slice(0, 10);
    return `${date},${100 + 2 * month + ((month * 7) % 5)}`;
  });
  const files = {
    'label.pdf': await pdf.save(),
    'papers.ris': `TY  - JOUR\nTI  - The safety of metformin\nAB  - ${PAPER}\nER  - \n`,
    'monthly-cases.csv': ['month,cases', ...months].join('\n'),
  };
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(join(folder, name), content);
}
