import type { Span } from '@warrant/contracts';
import { anyOf, pattern } from '../pattern.js';

const DIGIT_GROUPS =
  /(?<![\w.+/-]|\d[ ,])(?:\+\d{1,3}[ .-]?|\d{1,3}[ -](?=\())?(?:\(\d{1,4}\)[ .-]?)?\d(?:[ .-]?\d){5,14}(?: ?(?:x|ext\.? ?)\d{1,6})?(?![\d%]|[.,]\d)|(?<=[a-z][.-]|\d,)\+?\d{3}[.-]\d{3}[.-]\d{4}\b/g;

/** Shapes that only a telephone number has. Other groups of digits need a word that says what they are. */
const UNMISTAKABLE =
  /^(?:\+[1-9](?:[ ().-]{0,2}\d){8,}|(?:(?:00)?1[ .-])?(?:\(\d{3}\) ?\d{3}[ .-]|\d{3}-\d{3}-|\d{3}\.\d{3}\.)\d{4}|0\d{2,4} \d{3,4} ?\d{3,4}$|0\d{1,3}(?:[ .]\d{2}){3,4}$)/;
const DATE_OR_RANGE =
  /^(?:\d{4}[.-]\d\d[.-]\d\d|\d\d?[.-]\d\d?[.-]\d{4}|(?:19|20)\d\d-(?:19|20)\d\d|\d+\.\d+(?:[ -]\d+\.\d+)*)$/;

const LINE = anyOf('(?:tele|cell_?)?phone tel mobile fax whatsapp');
const CUE_BEFORE = pattern`
  (?:\b(?:${LINE}|cell(?=:)|desk(?=:)|contact(?=:| n))(?: ${anyOf('number no is was at on')}){0,2}|
  \b${anyOf('call(?:ed|ing)? ring dial text(?:ed)? sms reach(?:ed|able)? contact(?:ed)? answer(?:s|ing)? messages?')}
  (?: ${anyOf('me us him her them back')}){0,2}(?: [a-z]+ [a-z]+(?= at| on))?(?: ${anyOf('at on to')})?|\b(?:my|his|her) number(?: is)?)[\s:.#|]{0,5}$`;
const CUE_AFTER = pattern`^[ (-]{1,2}(?:${LINE}|office|home|work)\b(?! [a-z])`;

const TOLL_FREE = /^(?:\+?1[ .-]?)?\(?8(?:00|33|44|55|66|77|88)\)?[ .-]?\d{3}[ .-]?\d{4}$|^0800/;
const ORGANISATION = pattern`
  \b${anyOf(`fda ema mhra cdc medwatch vaers agency inc ltd llc gmbh corp(?:oration)? pharma(?:ceuticals?)?
    laboratories manufacturer poison registry hotline helpline medical_information customer_service
    adverse_(?:reactions|events) side_effects ndc patent isbn doi pmid`)}\b(?:(?!\b(?:patient|his|her|my|home|mobile)\b)[^\n])*$`;

/** People's numbers. A toll-free line, or one given as a regulator's or maker's, is public. */
export function findPhoneNumbers(text: string): Span[] {
  return [...text.matchAll(DIGIT_GROUPS)].flatMap(({ 0: value, index: start }): Span[] => {
    const end = start + value.length;
    const before = text.slice(Math.max(0, start - 60), start);
    if (value.replace(/\D/g, '').length < 7 || DATE_OR_RANGE.test(value)) return [];
    const isPhone =
      UNMISTAKABLE.test(value) || CUE_BEFORE.test(before) || CUE_AFTER.test(text.slice(end, end + 14));
    return isPhone && !TOLL_FREE.test(value) && !ORGANISATION.test(before) ? [[start, end]] : [];
  });
}
