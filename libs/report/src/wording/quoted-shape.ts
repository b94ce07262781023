import type { Claim } from '@warrant/contracts';

export type QuotedShape = { lead?: string } & ({ lines: string[] } | { header: string[]; rows: string[][] });

/** A quotation of several lines is a list under its stem, or a table under any caption. */
export function quotedShape(text: string): QuotedShape {
  const [first = '', ...rest] = text.split('\n');
  const hasCaption = !first.includes('|');
  const [header = [], ...rows] = (hasCaption ? rest : [first, ...rest]).map((row) =>
    row.split('|').map((cell) => cell.trim()),
  );
  const isTable = header.length > 1 && rows.length > 0 && rows.every((row) => row.length === header.length);
  return isTable ? { lead: hasCaption ? first : undefined, header, rows } : { lead: first, lines: rest };
}

/** A tool's own sentence is Warrant's statement, and a bare value is no sentence: neither stands in quotation marks. */
export const isOwnWording = ({ quoted, kind, bare }: Claim): boolean =>
  quoted === true && (kind === 'computed' || bare === true);
