import { anyWord } from './signals.js';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

const MONTH = String.raw`(?<month>Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\.?`;
const YEAR = String.raw`(?<year>(?:19|20)\d\d)(?![\d%]|[.,]\d| ?(?:mg|mL|IU|patients|participants|women|men|adults|children|people|cases|subjects)\b)`;

/** Most exact first. A bare year is a date only after a word that makes it one. */
const DATES = [
  String.raw`\b(?<year>(?:19|20)\d\d)-(?<month>0[1-9]|1[0-2])(?:-(?<day>[0-3]\d))?\b`,
  String.raw`\b(?<day>[0-3]?\d) ${MONTH},? ${YEAR}`,
  String.raw`\b${MONTH} (?<day>[0-3]?\d),? ${YEAR}`,
  String.raw`\b${MONTH},? (?:of )?${YEAR}`,
  String.raw`(?:\b(?:[Ii]n|[Ss]ince|[Ff]rom|[Bb]etween|[Uu]ntil)|Approval:) ${YEAR}`,
].map((source) => new RegExp(source));

const EVENT = anyWord(`
  approv(?:ed|al) authori[sz](?:ed|ation) licensed granted refused rejected withdr[ae]wn? suspended recalled
  launched introduced marketed issued announced added revised updated submitted filed expire[sd] banned
  began begun start(?:ed|s)? initiated opened ended completed stopped terminated halted
  enrolled recruited randomi[sz]ed randomly_assigned conducted posted`);

const LITERATURE_SEARCH = anyWord('search… medline pubmed embase cochrane');

/** The date, as YYYY, YYYY-MM or YYYY-MM-DD, of the first event that a sentence states. */
export function eventDate(text: string): string | undefined {
  if (!EVENT.test(text) || LITERATURE_SEARCH.test(text)) return undefined;
  const [earliest] = DATES.map((date) => date.exec(text))
    .filter((match) => match !== null)
    .sort(
      (first, second) =>
        first.index + first[0].length - (second.index + second[0].length) || first.index - second.index,
    );
  const { year, month, day } = earliest?.groups ?? {};
  if (year === undefined || month === undefined) return year;
  const number = Number(month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
  return [year, String(number), ...(day ? [day] : [])].map((part) => part.padStart(2, '0')).join('-');
}
