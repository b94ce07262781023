import { terms } from '@warrant/evidence';

/** The everyday word, then the clinical ones that sources use for it. */
const SAME_IDEA = [
  'kidney renal',
  'liver hepatic',
  'heart cardiac',
  'lung pulmonary',
  'cancer tumour carcinoma malignancy neoplasm',
  'children child paediatric childhood',
  'elderly older geriatric',
  'pregnancy pregnant',
  'breastfeeding lactation breastfed',
  'death mortality die died',
  'bleeding bleed haemorrhage',
  'vein venous',
  'inhibition inhibitor',
  'overdose overdosage',
  'obesity obese',
  'smoking smoker',
  'mice mouse murine',
].flatMap((words) => {
  const [common = '', ...others] = terms(words);
  return others.map((other): [string, string] => [other, common]);
});

const COMMON_TERMS = new Map(SAME_IDEA);

/** "Vitamin D" and "type 2" are each one name: neither half means anything alone. */
const LETTERED = /\b(vitamin|hepatitis|type|factor|phase|class|omega|il)[ -]([a-z]\d{0,2}|\d{1,2})\b/gi;

export const joinLettered = (text: string): string =>
  text.replace(/\binterleukin\b/gi, 'IL').replace(LETTERED, '$1$2');

/** A sentence on the narrower idea is also on the broader one, but not the other way round. Both are stems. */
const BROADER: [narrower: RegExp, broader: string][] = [
  [/vastatin$/, 'statin'],
  [/gliflozin$/, 'sglt2'],
  [/.gepant$/, 'gepant'],
  [/.triptan$/, 'triptan'],
  [/dron(?:at)?$/, 'bisphosphon'],
  [/.parin$/, 'heparin'],
  [/^(?:cardiovascular|coronari|myocardi)$/, 'heart'],
  [/^thrombo(?:si|embol)$/, 'clot'],
  [/^hepatotox/, 'liver'],
  [/^nephro/, 'kidnei'],
  [/^(?:myopathi|myalgia|rhabdomyolysi)$/, 'muscl'],
  [/^vitamind\d$/, 'vitamind'],
];

const HAS_BROADER = new RegExp(BROADER.map(([narrower]) => narrower.source).join('|'));

/** Search terms, made to agree where a question and a source would word one thing differently. */
export function ideasIn(text: string): string[] {
  return terms(joinLettered(text)).map((term) => COMMON_TERMS.get(term) ?? term);
}

/** Reads text by some abbreviations. The first meaning given for each is the one that holds. */
export class Glossary {
  private readonly expansions = new Map<string, string[]>();
  private readonly byLastIdea = new Map<string, string[]>();

  constructor(abbreviations: Iterable<[short: string, expansion: string]>) {
    for (const [short, expansion] of abbreviations) this.define(short, expansion);
  }

  /** The ideas of a text, with each abbreviation as good as its expansion, and the broader ones too. */
  read(text: string): Set<string> {
    const written = ideasIn(text);
    const ideas = new Set(written);
    for (const idea of written) {
      for (const meant of this.expansions.get(idea) ?? []) ideas.add(meant);
      if (HAS_BROADER.test(idea)) {
        for (const [narrower, broader] of BROADER) if (narrower.test(idea)) ideas.add(broader);
      }
      for (const short of this.byLastIdea.get(idea) ?? []) {
        if (this.expansions.get(short)?.every((part) => written.includes(part))) ideas.add(short);
      }
    }
    return ideas;
  }

  private define(short: string, long: string): void {
    const [idea, ...more] = ideasIn(short);
    if (idea === undefined || more.length > 0 || this.expansions.has(idea)) return;
    const expansion = ideasIn(long);
    const last = expansion.at(-1);
    if (last === undefined) return;
    this.expansions.set(idea, expansion);
    this.byLastIdea.set(last, [...(this.byLastIdea.get(last) ?? []), idea].slice(0, 20));
  }
}
