import type { SourceFacts, SourceIdentity, TextBlock } from '@warrant/contracts';
import { isMarkedRetracted } from './citation.js';
import { personName } from './names.js';

const DOI = /\b10\.\d{4,9}\/[^\s"<>]{1,200}/;
const LABEL =
  /^(?:(?:highlights of|full) prescribing information|(?:annex i )?summary of product characteristics)$/i;
const CITATION =
  /^(?:.{1,40} et al\.?,? )?(\p{Lu}[\p{L}&. -]{2,80}?)[.,]? \(?((?:19|20)\d\d)\)?[;,]? ?(\d{1,4}) ?(?:\(([\w-]{1,8})\))?: ?[eS]?\d/u;
const NAME = /^\p{Lu}[\p{L}.'’-]*(?: (?:\p{Lu}[\p{L}.'’-]*|van|von|de|der|den|da|del|di|la)){1,4}$/u;
const NOT_A_PERSON =
  /\b(?:universit|department|hospital|institut|school|cent(?:er|re)|group|college|inc|ltd|research|article|report|study|trial|medical)/i;
const DEGREE = /^(?:M\.?D|Ph\.?D|M\.?P\.?H|[BM]\.?Sc?|Pharm\.?D|MBBS|RN|FRC\w+|Jr)\.?$/;

export const doiIn = (text: string): string | undefined =>
  DOI.exec(text)?.[0]
    .replace(/[.,;\]]+$/, '')
    .replace(/^([^(]*)\)$/, '$1')
    .toLowerCase();

/**
 * What a document plainly says it is. `front` holds the lines in which a paper states where it
 * was published: its first page, running header included. Nothing is guessed.
 */
export function identify(
  blocks: TextBlock[],
  title: string | undefined,
  front: string[],
): Partial<SourceIdentity> {
  if (blocks.slice(0, 15).some(({ text }) => LABEL.test(text))) return labelIdentity(blocks, title);
  const ownLines = front.filter(
    (line) =>
      !blocks
        .slice(0, 200)
        .some(({ role, text }) => role === 'reference' && line.length > 10 && text.includes(line)),
  );
  const dois = new Set(
    ownLines.flatMap((line) =>
      /^(?:https?:|doi\b)/i.test(line) || (line.length < 160 && /\bdoi: ?10/i.test(line))
        ? (doiIn(line) ?? [])
        : [],
    ),
  );
  const [doi] = dois.size === 1 ? dois : [];
  const hasAbstract = blocks.slice(0, 30).some(({ text }) => /^abstract(?:$|[:.—])/i.test(text));
  if (!doi && !hasAbstract) return { title };
  const [, venue, published, volume, issue] = ownLines.map((line) => CITATION.exec(line)).find(Boolean) ?? [];
  const byline = blocks[blocks.findIndex(({ text }) => text === title) + 1];
  const authors = title ? authorsIn(byline?.text ?? '') : undefined;
  const retracted = isMarkedRetracted(title ?? '') || null;
  return {
    kind: 'article',
    title,
    retracted,
    identifiers: doi ? { doi } : {},
    facts: { authors, published, venue, volume, issue },
  };
}

function authorsIn(byline: string): string[] | undefined {
  const names = byline
    .slice(0, 3000)
    .replace(/\[[^\]]{0,20}\]|\b[a-z](?=,|$)|[\d*∗†‡§¶]/g, '')
    .split(/[,;·&]|\band\b/)
    .map((name) => name.trim())
    .filter((name) => name && !DEGREE.test(name));
  const arePeople = names.every((name) => NAME.test(name) && !NOT_A_PERSON.test(name));
  return names.length > 0 && arePeople ? names.map(personName) : undefined;
}

function labelIdentity(blocks: TextBlock[], title: string | undefined): Partial<SourceIdentity> {
  /** What follows a caption, in the same block or the next. */
  const after = (caption: RegExp) => {
    const index = blocks.findIndex(({ role, text }) => role !== 'reference' && caption.test(text));
    const rest = blocks[index]?.text.replace(caption, '').trim();
    return (rest === '' ? blocks[index + 1]?.text : rest)?.replace(/ \(\d+\)$/, '').slice(0, 150);
  };
  const revised = blocks.map(({ text }) => /\bRevised:? (\d{1,2})\/(\d{4})\b/.exec(text)).find(Boolean);
  const facts: SourceFacts = {
    maker:
      after(/^Labeler ?[-:]/) ??
      after(/^[\d. ]*MARKETING AUTHORI[SZ]ATION HOLDER$/i) ??
      after(/^(?:Manufactured for|Distributed by|Marketed by):?/i) ??
      after(/^Manufactured by:?/i),
    version: revised?.[0] ?? after(/^[\d. ]*DATE OF REVISION OF THE TEXT$/i)?.match(/^.{0,20}\b\d{4}$/)?.[0],
    published: revised ? `${revised[2] ?? ''}-${(revised[1] ?? '').padStart(2, '0')}` : undefined,
  };
  const product =
    after(/^[\d. ]*NAME OF THE MEDICINAL PRODUCT$/i) ??
    blocks
      .map(({ text }) => /needed to use (.{1,120}?) safely and effectively/.exec(text)?.[1])
      .find(Boolean);
  const isNamed = title && !LABEL.test(title) && !/^(?:annex|warning|these highlights)/i.test(title);
  // DailyMed prints the maker as the title's last line.
  const name =
    facts.maker && title?.endsWith(` ${facts.maker}`) ? title.slice(0, -facts.maker.length - 1) : title;
  return { kind: 'label', title: isNamed ? name : (product ?? title), facts };
}
