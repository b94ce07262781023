import { oneLine } from '@warrant/contracts';

/** On one line, and cut at a word if it is too long. */
export function shortened(text: string, most: number): string {
  const line = oneLine(text);
  if (line.length <= most) return line;
  const lastSpace = line.lastIndexOf(' ', most);
  return `${line.slice(0, lastSpace > most / 2 ? lastSpace : most).toWellFormed()}…`;
}
