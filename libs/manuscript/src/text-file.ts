import { isUtf8 } from 'node:buffer';
import { Problem } from '@warrant/contracts';

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

/** `Buffer.from(text, encoding)` gives its bytes back exactly, with any byte-order mark and line endings. */
export interface TextFile {
  path: string;
  text: string;
  /** Any encoding but UTF-8 is carried a byte to a character, and only ASCII is added to it. */
  encoding?: 'latin1';
}

export function openFile({ name, bytes }: Upload): TextFile {
  const path = name.replace(/^.*[\\/]/s, '').replace(/\p{Cc}/gu, '_');
  if (bytes.includes(0))
    throw new Problem(
      'unreadable_file',
      `${path} is UTF-16 or binary, which TeX and Pandoc do not read. Save it as UTF-8.`,
    );
  const buffer = Buffer.from(bytes);
  return isUtf8(buffer)
    ? { path, text: buffer.toString() }
    : { path, text: buffer.toString('latin1'), encoding: 'latin1' };
}

export const lineEnding = ({ text }: TextFile): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';

/** Puts lines in at an offset, with a blank line before them and the file's own line endings. */
export function withLines(file: TextFile, lines: string, at = file.text.length): TextFile {
  const [before, after] = [file.text.slice(0, at), file.text.slice(at)];
  const breaks = /^\ufeff?$/.test(before)
    ? 2
    : (/\n{0,2}$/.exec(before.slice(-4).replace(/\r\n?/g, '\n'))?.[0].length ?? 0);
  const added = '\n'.repeat(2 - breaks) + lines + (after ? '\n' : '');
  return { ...file, text: before + added.replaceAll('\n', lineEnding(file)) + after };
}

/** The offset at which each line starts. */
export const lineStarts = (text: string): number[] => [
  0,
  ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length),
];
