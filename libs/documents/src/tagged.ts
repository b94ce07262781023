import { tidy } from './tidy.js';

export interface TaggedEntry {
  /** The value of the first of these tags that the entry has. */
  first: (...tags: string[]) => string | undefined;
  all: (...tags: string[]) => string[];
}

// A wrapped line may itself begin "IL-6" or "HIV-1", so a tag is padded, or a space follows its dash.
const FIELD = /^([A-Z][A-Z\d]{1,3})(?: [-–—]|[-–—](?= |$)) ?(.*)$/;

/** Parses the "TAG - value" lines that RIS and NBIB share. An entry begins at each `opening` tag. */
export function taggedEntries(text: string, opening: string): TaggedEntry[] {
  const entries: { tag: string; value: string }[][] = [];
  for (const line of text.split('\n')) {
    const [, tag, value = ''] = /^\s{4}/.test(line) ? [] : (FIELD.exec(tidy(line)) ?? []);
    if (tag) {
      if (tag === opening) entries.push([]);
      entries.at(-1)?.push({ tag, value });
    } else {
      const field = entries.at(-1)?.at(-1);
      if (field) field.value += ` ${line}`;
    }
  }
  return entries.map((fields) => {
    const all = (...tags: string[]) =>
      fields
        .filter(({ tag }) => tags.includes(tag))
        .map(({ value }) => tidy(value))
        .filter(Boolean);
    return { all, first: (...tags) => tags.flatMap((tag) => all(tag))[0] };
  });
}
