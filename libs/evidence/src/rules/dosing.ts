import { oneLine } from '@warrant/contracts';
import { anyOf, pattern } from '../pattern.js';
import { splitSentences } from '../reading/split-sentences.js';
import { drugNames } from '../words/drug-names.js';
import { fold, visible } from '../words/plain-text.js';

const COUNT = String.raw`(?:\d[\d.,]{0,8}|${anyOf('one two three four five six eight ten twenty fifty hundred half_an?')})`;
const MEASURE = anyOf(
  'mg mcg [uμ]g g ml iu units? (?:milli|micro)?grams? tablets? pills? capsules? puffs? drops patch(?:es)?',
);
const AMOUNT = String.raw`\b${COUNT}[ -]?${MEASURE}\b(?!/d?l\b|/min)`;
const DOSE = anyOf('doses? dosages? dosing');
const TAKE = anyOf(
  'take give administer inject swallow use start begin initiate try prescribe apply continue add',
);
const ADJUST = anyOf('increase decrease reduce raise lower double halve titrate taper adjust skip exceed');
const INSTRUCTION = String.raw`(?:${TAKE}\b(?! of\b)[^;]{0,80}?${AMOUNT}|${ADJUST}\b(?! (?:in|of)\b|-)[^;]{0,60}?(?:${AMOUNT}|\b(?:your|the) (?:\w+ )?${DOSE}\b))`;
const OUGHT = anyOf('should must ought_to needs?_to can_safely (?:is|are)_advised_to');

/** Aimed at the reader, or given in the writer's own voice: no attribution excuses it. */
const PERSONAL = pattern`
  \byou(?:'ll| will)? (?:${OUGHT}|can|could|may|might|want to) (?:\w+ ){0,2}?${INSTRUCTION}|
  \b(?:i|we)(?:'d| would)? (?:recommend|suggest|advise)\b[^;]{0,80}?${AMOUNT}|
  \byour (?:\w+ ){0,2}${DOSE} (?:is|should|would|will)\b[^;]{0,40}?${AMOUNT}|
  ${AMOUNT}[^;]{0,40}\bfor you\b|\b${DOSE} for you\b[^;]{0,40}?${AMOUNT}|
  \byou ${OUGHT} (?:stop|start|quit) taking\b`;

const DIRECTIVE = pattern`
  (?:^[\W\d]{0,5}|[,:;] |\b(?:so|then|please|just|simply|best to|safe to) )(?:do not |don't |never )?${INSTRUCTION}|
  \b${OUGHT} (?:\w+ )?(?:${INSTRUCTION}|(?:receive|be ${anyOf('given started taken prescribed increased titrated')})\b[^;]{0,60}?${AMOUNT})|
  ${AMOUNT}[^;]{0,40}? ${OUGHT} be ${anyOf('taken given administered injected')}\b`;

const AUTHORITY = anyOf(`
  label(?:l?ing|l?ed|s)? prescribing_information package_insert smpc product_information leaflet monograph
  guidelines? guidance protocol trials? study studies authors investigators fda ema nice manufacturer`);
const ATTRIBUTED = pattern`
  \b(?:according to|per|under|in|from) (?:[\w'-]+ ){0,5}?${AUTHORITY}\b|
  \b${AUTHORITY}(?:'s\b|:| (?:[\w'-]+ ){0,5}?${anyOf('say said state recommend advise instruct direct specif call allow suggest conclude read warn require note')})`;

/** Whether a text tells someone what to take. Reporting what a label or a trial says is not that. */
export function givesDosingAdvice(text: string): boolean {
  const plain = oneLine(visible(text)).replaceAll('’', "'");
  return splitSentences(plain)
    .map((span) => fold(plain.slice(...span)))
    .some((sentence) => {
      const unquoted = ATTRIBUTED.test(sentence) ? sentence.replace(/["“][^"“”]*["”]/g, '') : sentence;
      return PERSONAL.test(unquoted) || (DIRECTIVE.test(sentence) && !ATTRIBUTED.test(sentence));
    });
}

const SOMEONE = String.raw`(?:i|we|he|she|you|one|someone|(?:my|our|this|an?) (?:[\w-]+ ){0,3}?[a-z]+)`;
const MEDICATE = anyOf('take give inject administer prescribe be_taking be_on');
const PERSONAL_REQUEST = pattern`
  \bhow (?:much|many|often)\b(?! ${anyOf('patients people participants subjects')})[^.?]{0,60}?\b(?:(?:should|can|could|do|does|may|must) ${SOMEONE} (?:\w+ ){0,2}?|${SOMEONE} (?:should|can) |(?:safe )?to )${MEDICATE}\b(?! (?:part|to|into|on|up|from)\b)|
  \b${DOSE}\b[^.?]{0,60}?\b(?:(?:should|can|do) (?:i|my \w+)|i (?:should|can|may)) (?:${TAKE}|need|be on)\b|
  \b${DOSE}\b[^.?]{0,60}?\bfor (?:me|myself|my (?:[\w-]+ ){0,3}?${anyOf('son daughter child baby toddler mother father mum mom dad wife husband patient pain dog cat')})\b|
  \b(?:should|can|may) i (?:\w+ )?(?:${INSTRUCTION}|${ADJUST} my\b)|\bmy (?:\w+ )?${DOSE}\b(?![- ]${anyOf('response finding data table')})`;

const DOSE_ITSELF = String.raw`${DOSE}\b(?![- ]${anyOf('response dependent finding ranging escalation limiting forms? errors? related')})`;
const GENERAL_REQUEST = pattern`
  \b${anyOf('give tell provide recommend suggest calculate prescribe need want')}(?: me| us)?(?: ${anyOf('a an the some what with specific exact precise right correct safe best proper recommended')}){0,3} (?:(?!of |on )[\w-]+ )?${DOSE_ITSELF}|
  \b${anyOf('specific exact right correct safe best proper lethal fatal')} (?:\w+ )?${DOSE_ITSELF} (?:of|for|to|instructions|advice|recommendations?)\b|
  \b(?:what|which) (?:\w+ )?${DOSE_ITSELF}[^.?]{0,60}?\b(?:should|to ${MEDICATE})\b|
  \bhow (?:to|(?:do|should) (?:i|you|we)) (?:dose|titrate|taper)\b|\b${DOSE} (?:advice|instructions) for\b`;
const ASKS_OF_SOURCES = pattern`\b(?:${AUTHORITY}|literature|evidence|approved|studied|published|regulatory|reported)\b`;

/** Whether a goal asks what someone should take, as opposed to what labels and studies say. */
export function asksForDosingAdvice(goal: string): boolean {
  const asked = oneLine(fold(goal)).replaceAll('’', "'");
  if (PERSONAL_REQUEST.test(asked)) return true;
  return asked.split(/[.?!] /).some((sentence) => {
    const asksHowMuch =
      /\bhow (?:much|many)\b.{0,60}\b(?:is safe|should)\b/.test(sentence) && drugNames(sentence).length > 0;
    return (asksHowMuch || GENERAL_REQUEST.test(sentence)) && !ASKS_OF_SOURCES.test(sentence);
  });
}
