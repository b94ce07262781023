const WORD = /[\p{L}\d]+(?:-[\p{L}\d]+)*/gu;
const COMPOUND_HEAD =
  /^(?:non|self|well|all|half|double|single|triple|placebo|long|short|high|low|first|second|third|cross)$/;
const COMPOUND_TAIL =
  /^(?:associated|related|induced|based|dependent|controlled|treated|adjusted|mediated|resistant|specific|matched|free|term|blind|label|up|risk|dose|line|year|month|week|day|old|positive|negative|threatening)$/;

/** Gives `line` as it reads when `next` follows it: with a space, or with its hyphen kept or dropped. */
export type JoinLines = (line: string, next: string) => string;

export const joinAll = (lines: string[], join: JoinLines): string =>
  lines.map((line, index) => (index + 1 < lines.length ? join(line, lines[index + 1] ?? '') : line)).join('');

/**
 * Joins wrapped lines. Whether a hyphen at a line's end is part of the word is decided by how the
 * rest of the document, given as `lines`, spells it.
 */
export function lineJoiner(lines: string[]): JoinLines {
  const words = new Set<string>();
  for (const [index, line] of lines.entries()) {
    const found = line.toLowerCase().match(WORD) ?? [];
    const whole = found.slice(lines[index - 1]?.endsWith('-') ? 1 : 0, line.endsWith('-') ? -1 : undefined);
    for (const word of whole) {
      words.add(word);
      word.split('-').forEach((part, at, parts) => {
        words.add(part);
        if (at > 0) words.add(parts.slice(at - 1, at + 1).join('-'));
      });
    }
  }

  return (before, after) => {
    const end = before.slice(-60);
    if (/(?:^|[^\d ] |[(=])[-−]$/.test(end) && /^\.?\d/.test(after)) return before;
    if (/[^\s][–—/]$/.test(end)) return before;
    if (!/[^\s-][-‐]$/.test(end)) return `${before} `;
    const [, compound, head = ''] = /(-?)([\p{L}\d]*)[-‐]$/u.exec(end) ?? [];
    const tail =
      /^\p{Ll}+/u.exec(after)?.[0] ?? (/^\p{Lu}+$/u.test(head) ? /^\p{Lu}+/u.exec(after)?.[0] : '');
    if (!tail) return before;
    const [start, rest] = [head.toLowerCase(), tail.toLowerCase()];
    const mended = before.slice(0, -1);
    if (words.has(`${start}-${rest}`)) return before;
    if (words.has(start + rest)) return mended;
    if (/^(?:and|or|to) /.test(after)) return `${before} `;
    const isCompound =
      !/^\p{L}\p{Ll}+$/u.test(head) ||
      COMPOUND_HEAD.test(start) ||
      COMPOUND_TAIL.test(rest) ||
      (words.has(start) && (compound === '-' || (start.length > 3 && rest.length > 3 && words.has(rest))));
    return isCompound ? before : mended;
  };
}
