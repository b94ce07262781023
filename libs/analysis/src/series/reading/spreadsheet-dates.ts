import { DAY_MS } from '../../time/dates.js';

const NAMES_DATES = /date|datum|month|period|week|quarter/i;
/** Spreadsheets count days from here. */
const EPOCH = Date.UTC(1899, 11, 30);

/** A column's dates as they were before a spreadsheet took them for numbers. */
export function restoredDates(name: string, cells: string[]): string[] {
  const numbers = cells.filter((cell) => /^[\d.]+$/.test(cell));
  if (NAMES_DATES.test(name) && numbers.every((cell) => /^[1-6]\d{4}$/.test(cell))) {
    const dayOf = (serial: string) => new Date(EPOCH + Number(serial) * DAY_MS).toISOString().slice(0, 10);
    return cells.map((cell) => (/^\d{5}$/.test(cell) ? dayOf(cell) : cell));
  }
  // It drops the zeros that tell October (2024.10) from January, and January (2024.000) from the year.
  const has = (form: RegExp) => numbers.some((cell) => form.test(cell));
  const decimals = has(/^\d{4}\.(?:\d{3,}|25|75)$/) ? 4 : has(/^\d{4}\.0[1-9]$/) ? 2 : 0;
  return cells.map((cell) =>
    decimals > 0 && /^\d{4}(?:\.\d+)?$/.test(cell) ? Number(cell).toFixed(decimals) : cell,
  );
}
