import { oneLine } from '@warrant/contracts';

const QUOTED_CHARACTERS = 80;

/** Four significant digits, or two decimals where that shows more. */
export function figure(value: number): string {
  const rounded = Number(Math.abs(value) >= 100 ? value.toFixed(2) : value.toPrecision(4));
  return String(rounded);
}

export const percent = (share: number): string => `${figure(100 * share)}%`;

export const pValue = (p: number): string => (p < 0.001 ? 'p < 0.001' : `p = ${Number(p.toPrecision(3))}`);

export const range = ([lower, upper]: [number, number]): string => `${figure(lower)} to ${figure(upper)}`;

export const confidence = (interval: [number, number]): string => `95% CI ${range(interval)}`;

export function quoted(text: string): string {
  const shown = oneLine(text.slice(0, QUOTED_CHARACTERS));
  return `"${shown}${text.length > QUOTED_CHARACTERS ? '…' : ''}"`;
}

export function listed(items: (string | number)[], most = 20): string {
  const more = items.length > most ? ` and ${items.length - most} more` : '';
  return items.slice(0, most).join(', ') + more;
}
