import { oneLine } from '@warrant/contracts';
import type { TextFile } from '../text-file.js';
import { ACCENTS, LIGATURES, MATH_SIGNS, TEXT_SIGNS } from './signs.js';

const COMMANDS = new Map([
  ...MATH_SIGNS.map(([sign, name]) => [sign, `\\ensuremath{\\${name}}`] as const),
  ...TEXT_SIGNS.map(([sign, name]) => [sign, `\\${name}{}`] as const),
  ...LIGATURES,
  ...Object.entries({ '’': "'", '′': "\\ensuremath{'}", '−': '\\ensuremath{-}', '‐': '-', '‑': '-' }),
]);
const MARKS = new Map(ACCENTS);

/** Plain text as LaTeX. The empty braces part signs that TeX would join into a dash or a quotation mark. */
export const escapeLatex = (text: string): string =>
  oneLine(text)
    .replace(/[\\{}~^`<>|#$%&_]/g, (sign) => COMMANDS.get(sign) ?? `\\${sign}`)
    .replace(/([-',])(?=\1)/g, '$1{}');

/** pdfLaTeX stops at a Greek letter or a "≥", so what the file does not use already is spelled in ASCII. */
export const spelledFor = (latex: string, { text, encoding }: TextFile): string =>
  latex.normalize().replace(/\P{ASCII}/gu, (sign) => {
    if (!encoding && text.includes(sign)) return sign;
    const code = sign.codePointAt(0)?.toString(16).toUpperCase() ?? '';
    return spelling(sign) ?? (encoding ? `\\symbol{"${code}}` : sign);
  });

/** The signs that an edit brought into a file because they have no spelling, and that pdfLaTeX may stop at. */
export const unspelledIn = (after: TextFile, before: TextFile): string[] =>
  [...new Set(after.text.match(/\P{ASCII}/gu))].filter((sign) => !before.text.includes(sign));

function spelling(sign: string): string | undefined {
  const known = COMMANDS.get(sign);
  if (known) return known;
  if (/\p{Cf}/u.test(sign)) return '';
  const [, letter, mark = ''] = /^([a-z])(\p{M})$/iu.exec(sign.normalize('NFD')) ?? [];
  const accent = MARKS.get(mark);
  if (letter && accent) return `{\\${accent}{${letter}}}`;
  const plain = sign.normalize('NFKC').replace('−', '-').replace('⁄', '/');
  if (/[²³¹⁰-⁻]/.test(sign)) return `\\ensuremath{{}^{${plain}}}`;
  if (/[₀-₋]/.test(sign)) return `\\ensuremath{{}_{${plain}}}`;
  if (/^[a-z]+$/i.test(plain)) return plain;
  return /^\d\/\d$/.test(plain) ? `\\ensuremath{\\frac{${plain.replace('/', '}{')}}}` : undefined;
}
