import { getDocument, type PDFDocumentProxy, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { checkPageCount, type Progress, unreadable } from '../reader.js';
import { tidy } from '../tidy.js';
import { compose, drawingsOf, type Matrix } from './drawings.js';
import { fontOf, learnWidths, spelled } from './fonts.js';
import { fragmentsOf } from './fragments.js';
import { type Font, type Page, prevailing, type Run } from './geometry.js';

interface PdfFile {
  pages: Page[];
  /** What the file says of itself: `Title`, `Subject` and the like. */
  properties: Record<string, unknown>;
}

const PDFJS = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));
const UNMAPPED = /[\p{Cc}\p{Co}\ufffd]/gu;

/** Takes the positioned text and ruled lines out of a PDF. A page that cannot be read comes back with no text. */
export async function loadPdf(bytes: Uint8Array, onProgress: Progress): Promise<PdfFile> {
  const task = getDocument({
    data: new Uint8Array(bytes),
    cMapUrl: `${PDFJS}/cmaps/`,
    standardFontDataUrl: `${PDFJS}/standard_fonts/`,
    isEvalSupported: false,
    maxImageSize: 0,
    verbosity: 0,
  });
  try {
    return await readPages(await task.promise.catch(refuse), onProgress);
  } finally {
    await task.destroy();
  }
}

function refuse(error: unknown): never {
  if (error instanceof Error && error.name === 'PasswordException') {
    throw unreadable('The PDF is encrypted. Save a copy without a password and upload that.', error);
  }
  throw unreadable('The file is corrupt, or is not a PDF.', error);
}

async function readPages(pdf: PDFDocumentProxy, onProgress: Progress): Promise<PdfFile> {
  checkPageCount(pdf.numPages, 'pages');
  const labels = await pdf.getPageLabels();
  const fonts = new Map<string, Font>();
  const pages: Page[] = [];
  const failures: unknown[] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page: Page = { number, height: 0, fragments: [], rules: { across: [], down: [] } };
    try {
      Object.assign(page, await contentOf(await pdf.getPage(number), fonts));
    } catch (error) {
      failures.push(error);
    }
    pages.push({ ...page, printed: tidy(labels?.[number - 1] ?? '') });
    onProgress(number / (pdf.numPages + 1));
    // pdf.js never leaves the microtask queue, so without this nothing else in the thread could run.
    await setImmediate();
  }
  if (failures.length === pages.length) refuse(failures[0]);
  return { pages, properties: Object.fromEntries(Object.entries((await pdf.getMetadata()).info)) };
}

async function contentOf(page: PDFPageProxy, fonts: Map<string, Font>): Promise<Omit<Page, 'number'>> {
  // Fonts have names only once the page's operators are loaded.
  const operators = await page.getOperatorList({ annotationMode: 0 });
  learnWidths(operators, (id) => fontOf(page, id, fonts));
  const content = await page.getTextContent({ disableNormalization: true });
  const items = content.items.flatMap((item) =>
    'str' in item && item.str.trim()
      ? [{ ...item, text: item.str, transform: item.transform as Matrix }]
      : [],
  );
  // A page is read the way most of its text runs, which leaves out watermarks and stamps in the margin.
  const angleOf = ({ transform: [x, y] }: { transform: Matrix }) =>
    (Math.round((Math.atan2(y, x) * 18) / Math.PI) * 10 + 360) % 360;
  const angle = prevailing(items, angleOf) ?? 0;
  const view = page.getViewport({ scale: 1, rotation: Math.round(angle / 90) * 90 });
  const runs = items
    .filter((item) => angleOf(item) === angle)
    .map(({ text, transform, width, fontName }, order): Run => {
      const [, , , height, left, baseline] = compose(view.transform, transform);
      const font = fontOf(page, fontName, fonts);
      const size = Math.round(Math.abs(height) * 10) / 10;
      return { text: spelled(text, font), left, right: left + width, baseline, size, font, order };
    })
    .filter(({ size, baseline }) => size > 0 && baseline > 0 && baseline < view.height + size);
  const { dots, ...rules } = drawingsOf(operators, view.transform as Matrix);
  page.cleanup();
  return { height: view.height, rules, fragments: isLegible(runs) ? fragmentsOf(runs, rules, dots) : [] };
}

/** A font with no character map gives codes that are not text. */
function isLegible(runs: Run[]): boolean {
  const text = runs.map((run) => run.text).join('');
  return text.replace(UNMAPPED, '').length > text.length * 0.75;
}
