import { commonWidth } from './lists.js';

/**
 * Spreadsheets put quotes round a tab-separated cell that needs them, but databases write each cell as it is.
 * This quotes any cell whose first quotation mark is only text: it is never closed, or would swallow its neighbours.
 */
export function escapeStrayQuotes(text: string): string {
  if (!text.includes('"')) return text;
  const lines = text.split('\n');
  const width = widthOf(lines);
  const isWholeRow = lines.map((line) => line.split('\t').length === width);
  const cell = /[^\t\n]*/y;
  const quotedCell = /"[^"]*(?:""[^"]*)*"(?![^\t\n])/y;
  const parts: string[] = [];
  let [at, line] = [0, 0];
  while (at < text.length) {
    cell.lastIndex = quotedCell.lastIndex = at;
    const plain = cell.exec(text)?.[0] ?? '';
    const quoted = quotedCell.exec(text)?.[0] ?? plain;
    const spanned = isWholeRow.slice(line, line + quoted.split('\n').length);
    const swallowsRows = spanned.filter(Boolean).length > spanned.length / 2;
    const isQuoted = quotedCell.lastIndex > 0 && (quoted === plain || !swallowsRows);
    at += (isQuoted ? quoted : plain).length;
    const end = text.charAt(at++);
    line += (isQuoted ? spanned.length - 1 : 0) + (end === '\n' ? 1 : 0);
    if (isQuoted) parts.push(quoted + end);
    else parts.push((plain.startsWith('"') ? `"${plain.replaceAll('"', '""')}"` : plain) + end);
  }
  return parts.join('');
}

/** The cells in a row, going by the lines that leave no quotation mark open. */
function widthOf(lines: string[]): number {
  const rows = lines
    .slice(0, 1000)
    .map((line) => line.replace(/"[^"]*"/g, ''))
    .filter((line) => line.includes('\t') && !line.includes('"'));
  return commonWidth(rows.map((line) => line.split('\t'))).width;
}
