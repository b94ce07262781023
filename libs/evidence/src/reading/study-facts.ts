import type { SourceFacts, SourceSnapshot } from '@warrant/contracts';
import { anyOf, everywhere, pattern } from '../pattern.js';

const OPENING_LENGTH = 3_500;

const QUALIFIERS = String.raw`(?:(?!${anyOf('of in from and_the with for that by to on')} )[\w/-]+,? ){0,6}?`;
const RANDOMISED_TRIAL = String.raw`(?<!non-?|quasi-|mendelian )randomi[sz]ed,? ${QUALIFIERS}(?:trial|study)`;

const DESIGN_LEAD_IN = pattern`
  (?:\b(?:this|the present|we ${anyOf('conducted performed did undertook designed carried_out report present')} an?|
  ${anyOf('this_was this_is study_was study_is')} an?) |\bdesign(?:[a-z, ]{0,30}:|, setting,? and \w+| and setting)?\s+(?:an? )?)`
  .source;
/** One scan finds the few places where any design could be stated. */
const BEFORE_DESIGN = everywhere(pattern`(?=${DESIGN_LEAD_IN}).`);

/** Most specific first. Each is singular, because "trials" are what a paper discusses, not what it is. */
const DESIGNS = Object.entries({
  'study protocol': '(?:study|trial) protocol|protocol for an?',
  'meta-analysis': 'meta-?analysis',
  'systematic review': 'systematic (?:literature )?review',
  review:
    '(?<!chart |records? |retrospective |peer[ -]|case |institutional )review(?! board| of (?:\\w+ ){0,3}(?:records|charts))',
  'randomised trial': RANDOMISED_TRIAL,
  'case-control study': `case[-– ]control ${QUALIFIERS}(?:study|analysis)`,
  'cohort study': `cohort ${QUALIFIERS}(?:study|analysis)`,
  'cross-sectional study': `cross[- ]sectional ${QUALIFIERS}(?:study|survey|analysis)`,
  'case series': 'case series',
  'case report': 'case report(?! form)',
}).map(([design, name]) => ({
  design,
  inTitle: pattern`(?:^|[:.(—–-] ?|\b(?:an?|and) )${QUALIFIERS}(?:${name})\b`,
  inText: new RegExp(pattern`${DESIGN_LEAD_IN}${QUALIFIERS}(?:${name})\b`, 'iy'),
}));

const ALLOCATION = pattern`\b(?:(?:were|was) randomly (?:assigned|allocated)|were randomi[sz]ed|we randomly assigned)\b`;
const DISCUSSES_STUDIES = pattern`\b(?:review(?:s|ed)?|meta-?analys[ie]s|pooled|trials|post[ -]hoc|secondary analysis)\b`;

const SPECIES = Object.entries({
  mice: 'mice|mouse|murine',
  rats: 'rats?',
  rabbits: 'rabbits?',
  dogs: 'dogs|canine',
  pigs: '(?<!guinea )pigs|piglets',
  'non-human primates': 'macaques?|monkeys?|non-?human primates?',
  zebrafish: 'zebrafish',
  flies: 'drosophila',
  nematodes: String.raw`(?:c\.|caenorhabditis) elegans`,
  yeast: 'yeast|saccharomyces',
}).map(([species, names]) => ({ species, mention: everywhere(pattern`\b(?:${names})\b`) }));
const ANY_SPECIES = pattern`${SPECIES.map(({ mention }) => mention.source).join('|')}`;

const PEOPLE = anyOf('patients participants women men adults children infants volunteers adolescents people');
const MENTIONS_PEOPLE = pattern`\b${PEOPLE}\b`;
const MENTIONS_HUMANS = pattern`\b(?:humans?|patient|${PEOPLE})\b`;
const MENTIONS_WIDER_GROUP = pattern`\b(?:mammal|vertebrate|eukaryot|species|organisms)`;
const GROUP = String.raw`(?<![\d.,] ?|\b(?:and|or) )([1-9]\d{0,2}(?:[, ]\d{3})+|[1-9]\d{0,6}) (?:(?!of |years? |and )[a-z-]+ ){0,2}(?:${PEOPLE}|subjects|individuals)\b(?! and \d)`;
const ENROLLED = anyOf('enrolled recruited included randomi[sz]ed randomly_(?:assigned|allocated)');
/** A count in mid-sentence is as likely to be a subgroup's. */
const LEAD_IN = anyOf('methods results findings participants overall in_all (?<!, and a )total_of');
const ENROLMENT = everywhere(pattern`
  \bwe ${ENROLLED} (?:a total of )?${GROUP}|
  (?<=^|[.:] |\d{4}, |\b${LEAD_IN},? )${GROUP}(?:(?! \d+ [a-z]+s\b)[^.;]){0,60}? were ${ENROLLED}\b|
  \b(?:participants|patients|subjects):? a total of ${GROUP}`);

/** What a paper plainly says of itself in its title and opening. Whatever is in doubt is left out. */
export function studyFacts({ title, text, blocks }: SourceSnapshot): SourceFacts {
  const references = blocks.find(({ role }) => role === 'reference')?.sentences[0]?.[0] ?? Infinity;
  const opening = text.slice(0, Math.min(OPENING_LENGTH, references)).replace(/\s{2,}|[^\S ]/g, ' ');
  const heading = title.slice(0, 500);
  const isLabel = /prescribing information|summary of product characteristics/i.test(`${heading} ${opening}`);
  if (isLabel) return {};

  const design = designOf(heading, opening);
  const isSecondary = design !== undefined && /review|meta-analysis/.test(design);
  const sample_size = isSecondary ? undefined : sampleSizeOf(opening);
  const species = speciesOf(heading, opening, !isSecondary && (design ?? sample_size) !== undefined);
  return { ...(design && { design }), ...(species && { species }), ...(sample_size && { sample_size }) };
}

function designOf(title: string, opening: string): string | undefined {
  const places = Array.from(opening.matchAll(BEFORE_DESIGN), ({ index }) => index);
  const isStated = (inText: RegExp) =>
    places.some((place) => {
      inText.lastIndex = place;
      return inText.test(opening);
    });
  const stated =
    DESIGNS.find(({ inTitle }) => inTitle.test(title)) ?? DESIGNS.find(({ inText }) => isStated(inText));
  if (stated) return stated.design;
  const isTrial = ALLOCATION.test(opening) && !DISCUSSES_STUDIES.test(`${title} ${opening}`);
  return isTrial ? 'randomised trial' : undefined;
}

function sampleSizeOf(opening: string): number | undefined {
  if (!/enrolled|recruited|included|random|total of/.test(opening)) return undefined;
  const sizes = new Set(
    [...opening.matchAll(ENROLMENT)].map((match) => Number(match.slice(1).join('').replace(/\D/g, ''))),
  );
  return sizes.size === 1 ? [...sizes][0] : undefined;
}

function speciesOf(title: string, opening: string, isStudy: boolean): string | undefined {
  const named = (text: string, times: number) =>
    (ANY_SPECIES.test(text) ? SPECIES : [])
      .filter(({ mention }) => (text.match(mention)?.length ?? 0) >= times)
      .map(({ species }) => species);
  const inTitle = named(title, 1);
  if (inTitle.length > 0) return MENTIONS_HUMANS.test(title) ? undefined : inTitle.join(', ');
  const whole = `${title} ${opening}`;
  if (MENTIONS_WIDER_GROUP.test(whole)) return undefined;
  if (!MENTIONS_HUMANS.test(whole)) return named(opening, 2).join(', ') || undefined;
  return isStudy && MENTIONS_PEOPLE.test(whole) && named(opening, 1).length === 0 ? 'humans' : undefined;
}
