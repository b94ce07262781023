import { stripVTControlCharacters } from 'node:util';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { unreadable } from './reader.js';

// Left to choose among all code pages, a detector reads "5±1" as "5ą1".
const ENCODINGS = ['utf-8', 'windows-1252', 'utf-16'];
const CONTROL = /[^\P{Cc}\s\0]|\ufffd/gu;

/** A text file's content, with plain line feeds. */
export function decodeText(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length || 1 });
  const text = iconv.decode(Buffer.from(bytes), encoding ?? 'utf-8');
  const sample = stripVTControlCharacters(text.slice(0, 8192));
  if ((sample.match(CONTROL)?.length ?? 0) > Math.max(3, sample.length * 0.02)) {
    throw unreadable('The file holds binary data, not text.');
  }
  return text.replace(/\r\n?/g, '\n').replaceAll('\0', '');
}
