import type { SourceSnapshot } from '@warrant/contracts';
import { drugNames, sentencesOf } from '@warrant/evidence';
import { ideasIn } from './vocabulary.js';

/** The sections of US prescribing information and of a European summary of product characteristics. */
const HEADINGS = {
  'Boxed warning': /^(?:black )?box(?:ed)? warning|^warnings?: ./i,
  Contraindications: /^(?:contra-?indications?|when not to use|do not use)$/i,
  'Warnings and precautions': /^(?:special )?(?:warnings?|precautions)\b/i,
  'Adverse reactions': /^(?:adverse (?:reactions|effects)|undesirable effects|side effects)$/i,
  'Drug interactions': /^(?:drug interactions$|interactions? with other)/i,
  Indications: /^(?:therapeutic )?indications?(?: (?:and|&) usage)?$/i,
  Dosage: /^(?:dosage(?: (?:and|&) administration)?$|posology)/i,
  'Specific populations':
    /^(?:use in specific populations|(?:fertility, )?pregnancy|lactation|nursing mothers|(?:pa?ediatric|geriatric) use)/i,
  Overdosage: /^overdos(?:ag)?e$/i,
  Pharmacology: /^(?:clinical pharmacology|mechanism of action|pharmaco(?:logical|dynamic|kinetic))/i,
  'Clinical studies': /^clinical (?:studies|trials)$/i,
  'Nonclinical toxicology': /^(?:nonclinical toxicology|preclinical safety)/i,
  'Supply and storage': /^(?:how supplied|storage|dosage forms)/i,
};

export type LabelPart = keyof typeof HEADINGS;

/** A report that uses a label carries these, whatever was asked. */
export const ESSENTIAL_PARTS: LabelPart[] = ['Boxed warning', 'Contraindications'];

const PARTS = Object.keys(HEADINGS) as LabelPart[];

const NOT_A_NAME = new Set(
  ideasIn(`
    label labelling drug prescribing information highlights full summary product characteristics package insert
    fda us usp pdf md txt docx tablet capsule injection solution suspension cream oral film coated extended
    release use hydrochloride hcl sodium calcium potassium magnesium sulfate acetate mg ml
    fictional draft`),
);

const withoutNumber = (heading: string): string => heading.replace(/^[\d.]+ +/, '');

/** The outermost heading that names a part decides: "Pregnancy" under "Warnings" is a warning. */
export function labelPartOf(section: string[]): LabelPart | undefined {
  for (const heading of section.map(withoutNumber)) {
    const part = PARTS.find((name) => HEADINGS[name].test(heading));
    if (part) return part;
  }
  return undefined;
}

/** An uploaded file does not say that it is a label, but its headings do. */
export function isLabel(snapshot: SourceSnapshot): boolean {
  if (snapshot.kind !== 'document') return snapshot.kind === 'label';
  const parts = new Set(
    sentencesOf(snapshot).flatMap(({ role, text }) => (role === 'heading' && labelPartOf([text])) || []),
  );
  return parts.has('Contraindications') && (parts.has('Indications') || parts.has('Boxed warning'));
}

/** A European label's title is a brand, and only its section 2 says what is in it. */
export function substancesIn(snapshot: SourceSnapshot): string[] {
  const opening = sentencesOf(snapshot).find(
    ({ role, text, section }) =>
      role !== 'heading' &&
      /\bcontains?\b/.test(text) &&
      section.some((heading) => /qualitative and quantitative composition$/i.test(heading)),
  );
  return ideasIn(drugNames(opening?.text ?? '').join(' ')).filter((idea) => !NOT_A_NAME.has(idea));
}

/** The brand and generic names in a label's title or, if that is only a file's name, in its indication. */
export function labelledNames(title: string, indication: string | undefined): string[] {
  const titled = namesIn(title);
  const [subject = ''] = /^.{1,80}?(?= (?:is|are) (?:\w+ ){0,3}indicated)/.exec(indication ?? '') ?? [];
  const indicated = namesIn(subject);
  const isFileName = /\.\w{2,4}$/.test(title) && !indicated.some((name) => titled.includes(name));
  return isFileName && indicated.length > 0 ? indicated : titled;
}

function namesIn(text: string): string[] {
  const [first = ''] = ideasIn(text).filter((idea) => !NOT_A_NAME.has(idea));
  const [, generic = ''] = /\(([^()]{1,80})\)/.exec(text) ?? [];
  const names = new Set([first, ...ideasIn([generic, ...drugNames(text)].join(' '))]);
  return [...names].filter((idea) => /^\p{L}{3}/u.test(idea) && !NOT_A_NAME.has(idea));
}
