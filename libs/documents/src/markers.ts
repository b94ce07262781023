const BULLET = /^(?:[•●○◦▪▫■□◆◇♦►▶▸‣⁃∙⋅·➢➤⮚✓✔⚫⏺◼]\s*|[-–—*o] (?![\d.]))/u;
const ENUMERATOR = /^(?:\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)]|\[\d{1,3}\]) /;

export const isListMarker = (text: string): boolean =>
  `${text.trim()} `.replace(BULLET, '').replace(ENUMERATOR, '') === '';

export const startsWithBullet = (text: string): boolean => BULLET.test(text);
export const startsWithEnumerator = (text: string): boolean => ENUMERATOR.test(text);
export const withoutBullet = (text: string): string => text.replace(BULLET, '');

/** Whether text ends as a sentence or a lead-in does, whatever quotes or reference marks follow. */
export const endsSentence = (text: string): boolean =>
  /[.!?:。][)\]"”’*†‡]*(?: ?[[(][\d,.–\s-]+[\])])?$/.test(text.slice(-30));

export const isCaption = (text: string): boolean =>
  /^(?:Table|TABLE|Figure|FIGURE|Fig\.|Exhibit) [A-Z]?[\dIVX][\d.IVX-]*(?:[:.|]|$| [-–—|\p{Lu}])/u.test(text);

/** The depth of a section number: 2 for "5.1 Lactic Acidosis". */
export const sectionDepth = (text: string): number | undefined =>
  /^(\d{1,2}(?:\.\d{1,2}){0,5})\.? \P{Ll}/u.exec(text)?.[1]?.split('.').length;

export const isCapitals = (text: string): boolean => /\p{Lu}{3}/u.test(text) && !/\p{Ll}{2}/u.test(text);

/** Sections that close a paper. Journals print them small, but they are no part of its conclusion. */
export const isBackMatter = (text: string): boolean =>
  /^(?:references|bibliography|acknowledge?ments?|funding|abbreviations|competing interests|conflicts? of interests?|disclosures?|author details|author(?:s['’]?)? contributions)$/i.test(
    text,
  );

export const isStandardSection = (text: string): boolean =>
  isBackMatter(text) ||
  /^(?:abstract|summary|introduction|background|(?:(?:materials?|patients) and )?methods|results(?: and discussion)?|discussion|conclusions?|(?:table of )?contents)$/i.test(
    text,
  );

export const couldBeTitle = (heading: string): boolean =>
  !isStandardSection(heading) && !/^\d{1,2}(?:\.\d+)*\.? \p{Lu}/u.test(heading);

export const isShortLine = (line: string): boolean =>
  line.length <= 150 && /\p{L}/u.test(line) && !/[.,;:]$/.test(line);
