import { anyOf, everywhere, pattern } from '../pattern.js';
import { findEmailAddresses } from './email-addresses.js';
import { findPhoneNumbers } from './phone-numbers.js';

export interface PersonalData {
  kind: 'email' | 'phone' | 'card' | 'iban' | 'ssn' | 'record_number' | 'birth_date' | 'patient_name';
  start: number;
  end: number;
}

interface Detector {
  kind: PersonalData['kind'];
  /** The data is the whole match, or its last group where a cue comes first. */
  shape: RegExp;
  confirm?: (value: string, before: string) => boolean;
}

const MONTH = String.raw`${anyOf('jan feb mar apr may jun jul aug sep oct nov dec')}[a-z]{0,6}\.?`;
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
const DATE = String.raw`\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}|${DAY}[ -]?(?:of )?${MONTH},?[ -]?\d{2,4}|${MONTH} ${DAY},? \d{4}`;
const IS = String.raw`(?:\s{1,3}(?:is|was))?[\s:#=.|"']{0,5}`;
const NUMBER = String.raw`(?:number|no\b|id\b|#)`;
const NAME_PART = String.raw`\p{Lu}(?:['’]\p{Lu})?\p{Ll}+(?:-?\p{Lu}\p{Ll}+)?`;
const FULL_NAME = String.raw`${NAME_PART}(?: \p{Lu}\.?)?(?: ${NAME_PART}){1,2}`;
const HONORIFIC = String.raw`(?:Mrs?|Ms|Miss)\.? ${NAME_PART}(?: ${NAME_PART})?`;

/** Public numbers that can look like private ones. */
const PUBLIC_NUMBER = pattern`
  (?:\b${anyOf('pmid pmcid doi ndc isbn issn patent application eudract orcid gtin lot batch cas')}\b[^\n\d]{0,12}|[/=])$`;

/** "Patient Health Questionnaire" and "Patient Counseling Information" name nobody. */
const TITLE_WORD = pattern`
  \b${anyOf(`health information counsel+ing safety reported outcomes? care data global assessment package
    leaflet protection education characteristics population selection access support advocacy experience
    registry register index scale score questionnaire survey study group program(?:me)? assistance
    medication guide and the with years? level record database research cent(?:er|re)d? activation
    satisfaction quality name number id`)}\b|(?:tion|ment|ity|ics|ness|ance|ence|ogy)s?\b`;

const DETECTORS: Detector[] = [
  {
    kind: 'iban',
    shape: /\b[a-z]{2}\d{2}(?:[a-z\d]{11,30}\b|(?: [a-z\d]{4}){2,7}(?: \d{1,3})?\b)/gi,
    confirm: hasIbanChecksum,
  },
  {
    kind: 'card',
    shape: /(?<![\w.-])(?:\d{12,19}|\d{4}[ -]\d{4,6}[ -]\d{4,5}(?:[ -]\d{3,4}){0,2})(?![\w-]|\.\d)/g,
    confirm: isCardNumber,
  },
  {
    kind: 'ssn',
    shape: /(?<![\w.-])(?!000)\d{3}-(?!00)\d{2}-(?!0000)\d{4}(?![\w-])/g,
    confirm: (_, before) => !PUBLIC_NUMBER.test(before),
  },
  {
    kind: 'ssn',
    shape: everywhere(pattern`\b(?:ssn|social security(?: ${NUMBER})?)${IS}(\d{3}[ .-]?\d{2}[ .-]?\d{4})\b`),
  },
  {
    kind: 'record_number',
    shape: everywhere(pattern`
      \b(?:mrn(?: ${NUMBER})?|medical record(?= [a-z]{0,3}\d{6})|
      ${anyOf(`record chart patient hospital nhs medicare medicaid insurance member passport driver'?s?_licen[sc]e`)} ${NUMBER})
      ${IS}([a-z]{0,4}-?\d(?:[ -]?\d){3,15}[a-z]?)\b`),
  },
  {
    kind: 'birth_date',
    shape: everywhere(pattern`
      \b(?:d\.?o\.?b|date of birth|birth ?(?:date|day)|(?<!${anyOf('children infants babies those people women men were')} )born(?: on)?)
      ${IS}(?:the )?(${DATE})\b(?! (?:to|and|through|or) (?:${DATE}))`),
  },
  {
    kind: 'patient_name',
    shape: new RegExp(
      String.raw`\b(?:[Pp]atient|[Ss]ubject|[Pp]articipant)(?:(?:['’]s)? (?:full )?[Nn]ame(?: is| was|:| \|)|,? (?:named|called)) (${NAME_PART}(?:,? ${NAME_PART}){0,2})`,
      'gu',
    ),
  },
  {
    kind: 'patient_name',
    shape: new RegExp(String.raw`\b(?:[Pp]atient|Pt\.?)[,:]? \(?(${HONORIFIC}|${FULL_NAME})(?!\p{L})`, 'gu'),
    confirm: (name, before) =>
      !TITLE_WORD.test(name) && !/(?<![.!?] |^)\b\p{Lu}\p{L}+ Patient $|-[Pp]atient,? $/u.test(before),
  },
  {
    kind: 'patient_name',
    shape: new RegExp(
      String.raw`\b(?:${HONORIFIC}|${FULL_NAME})(?=(?:,| is| was) an? (?:\d{1,3}[ -]year[ -]old|patient\b)|,? (?:was|is) (?:diagnosed|admitted|prescribed)\b(?<=\b(?:Mrs?|Ms|Miss)\b.{1,60}))`,
      'gu',
    ),
    confirm: (name) => !TITLE_WORD.test(name),
  },
];

/** Personal data that has a shape or a cue, in order. A bare name or an address needs the model judge. */
export function findPersonalData(text: string): PersonalData[] {
  const found: PersonalData[] = [
    ...findEmailAddresses(text).map(([start, end]) => ({ kind: 'email' as const, start, end })),
    ...DETECTORS.flatMap((detector) => detect(text, detector)),
    ...findPhoneNumbers(text).map(([start, end]) => ({ kind: 'phone' as const, start, end })),
  ];
  let reached = 0;
  return found
    .sort((first, second) => first.start - second.start)
    .filter(({ start, end }) => {
      const isNew = start >= reached;
      if (isNew) reached = end;
      return isNew;
    });
}

function detect(text: string, { kind, shape, confirm }: Detector): PersonalData[] {
  // `matchAll` copies its expression, which costs more than to scan a sentence.
  if (text.search(shape) < 0) return [];
  return [...text.matchAll(shape)].flatMap((match) => {
    const value = match.at(-1) ?? match[0];
    const end = match.index + match[0].length;
    const start = end - value.length;
    return (confirm?.(value, text.slice(Math.max(0, start - 40), start)) ?? true) ? { kind, start, end } : [];
  });
}

function hasIbanChecksum(value: string): boolean {
  const iban = value.replaceAll(' ', '');
  const digits = (iban.slice(4) + iban.slice(0, 4)).replace(/[a-z]/gi, (letter) =>
    String(parseInt(letter, 36)),
  );
  return iban.length >= 15 && BigInt(digits) % 97n === 1n;
}

/** One number in ten passes the Luhn check, so it must also be called a card or start as the big issuers' do. */
function isCardNumber(value: string, before: string): boolean {
  const digits = value.replace(/\D/g, '');
  const sum = Array.from(digits, Number)
    .reverse()
    .reduce((total, digit, index) => total + (index % 2 ? ((digit * 2) % 10) + Number(digit > 4) : digit), 0);
  const isCalledOne = /\b(?:card|cc|visa|amex|mastercard)\b/i.test(before);
  const hasIssuer = /^(?:[3-6]|2[2-7]|1800|2131)/.test(digits) && !PUBLIC_NUMBER.test(before);
  return sum % 10 === 0 && (isCalledOne || hasIssuer);
}
