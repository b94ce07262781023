import { terms } from '@warrant/evidence';

/** The everyday word, then the clinical ones that sources use for it. */
const SAME_IDEA = [
  'kidney renal egfr',
  'liver hepatic hepatotoxicity',
  'heart cardiac cardiovascular coronary myocardial',
  'lung pulmonary',
  'cancer tumour carcinoma malignancy neoplasm',
  'children child paediatric childhood',
  'elderly older geriatric',
  'pregnancy pregnant',
  'breastfeeding lactation breastfed',
  'death mortality die died',
  'bleeding bleed haemorrhage',
  'clot thrombosis thromboembolism',
  'vein venous',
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
const LETTERED =
  /\b(vitamin|hepatitis|type|factor|phase|class|omega|interleukin|il)[ -]([a-z]\d{0,2}|\d{1,2})\b/gi;

const DRUG_CLASSES: [member: RegExp, name: string][] = [
  [/vastatin$/, 'statin'],
  [/gliflozin$/, 'sglt2'],
  [/.gepant$/, 'gepant'],
  [/.triptan$/, 'triptan'],
  [/dron(?:at)?$/, 'bisphosphon'],
  [/.parin$/, 'heparin'],
];

/** Search terms, made to agree where a question and a source would word one thing differently. */
export function ideasIn(text: string): string[] {
  return terms(
    text.replace(
      LETTERED,
      (_name, word: string, letter: string) => word + (/^[cd]\d$/i.test(letter) ? letter.charAt(0) : letter),
    ),
  ).map((term) => COMMON_TERMS.get(term) ?? term);
}

const ABBREVIATION = /\(([A-Za-z][A-Za-z\d-]{0,7}[A-Z\d])s?[);,]/g;
const LONGEST_EXPANSION = 90;

/** The abbreviations that some texts define, as in "deep vein thrombosis (DVT)". */
export class Glossary {
  private readonly expansions = new Map<string, string[]>();
  private readonly byLastIdea = new Map<string, string[]>();

  constructor(texts: string[]) {
    for (const text of texts) {
      for (const { 1: short = '', index } of text.matchAll(ABBREVIATION)) {
        this.define(short, text.slice(Math.max(0, index - LONGEST_EXPANSION), index));
      }
    }
  }

  /** The ideas of a text, with each abbreviation as good as its expansion, and each drug as its class. */
  read(text: string): Set<string> {
    const written = ideasIn(text);
    const ideas = new Set(written);
    for (const idea of written) {
      for (const meant of this.expansions.get(idea) ?? []) ideas.add(meant);
      for (const [member, name] of DRUG_CLASSES) if (member.test(idea)) ideas.add(name);
      for (const short of this.byLastIdea.get(idea) ?? []) {
        if (this.expansions.get(short)?.every((part) => written.includes(part))) ideas.add(short);
      }
    }
    return ideas;
  }

  private define(short: string, before: string): void {
    const [idea, ...more] = ideasIn(short);
    if (idea === undefined || more.length > 0 || this.expansions.has(idea)) return;
    const expansion = ideasIn(expansionOf(short, before));
    const last = expansion.at(-1);
    if (last === undefined) return;
    this.expansions.set(idea, expansion);
    this.byLastIdea.set(last, [...(this.byLastIdea.get(last) ?? []), idea].slice(0, 20));
  }
}

/** The shortest run of closing words that starts with the first letter and holds the others in order. */
function expansionOf(short: string, before: string): string {
  const letters = short.toLowerCase().match(/[a-z]/g) ?? [];
  const text =
    before
      .toLowerCase()
      .split(/[,;:()]/)
      .at(-1) ?? '';
  let at = text.length;
  for (const [index, letter] of [...letters.entries()].reverse()) {
    const startsWord = (): boolean => !/[a-z]/.test(text.charAt(at - 1));
    do at -= 1;
    while (at >= 0 && (text[at] !== letter || (index === 0 && !startsWord())));
    if (at < 0) return '';
  }
  const expansion = text.slice(at).trim();
  return expansion.split(' ').length <= letters.length + 2 ? expansion : '';
}
