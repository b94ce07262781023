import { detect } from 'chardet';
import iconv from 'iconv-lite';
import { unreadable } from './reader.js';

export function decodeText(bytes: Uint8Array): string {
  const text = iconv.decode(Buffer.from(bytes), detect(bytes.subarray(0, 65536)) === 'UTF-16LE' ? 'utf16le' : 'utf8');
  if (/[^\P{Cc}\s\0]{3}/u.test(text)) throw unreadable('The file holds binary data, not text.');
  return text.replace(/\r\n?/g, '\n');
}
