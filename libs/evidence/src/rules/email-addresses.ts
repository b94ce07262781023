import type { Span } from '@warrant/contracts';

/** Anchored on the "@", which keeps the scan linear. */
const ADDRESS = /@(?<=([\p{L}\p{N}][\p{L}\p{N}._%+'-]{0,63})@)(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}/gu;

export function findEmailAddresses(text: string): Span[] {
  if (!text.includes('@')) return [];
  const spans: Span[] = [];
  for (const { 0: domain, 1: name = '', index } of text.matchAll(ADDRESS)) {
    spans.push([Math.max(index - name.length, spans.at(-1)?.[1] ?? 0), index + domain.length]);
  }
  return spans;
}

/** Hides e-mail addresses and keeps the length, so that offsets into the text still hold. */
export function maskContacts(text: string): string {
  let masked = '';
  for (const [start, end] of findEmailAddresses(text)) {
    masked += text.slice(masked.length, start) + '•'.repeat(end - start);
  }
  return masked + text.slice(masked.length);
}
