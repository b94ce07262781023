import { anyOf, everywhere, pattern, wordList } from '../pattern.js';

const SMALL = wordList(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen`);
const TENS = wordList('twenty thirty forty fifty sixty seventy eighty ninety');
const SCALES: Record<string, number> = {
  hundred: 1e2,
  thousand: 1e3,
  million: 1e6,
  billion: 1e9,
  trillion: 1e12,
};
const PARTS: Record<string, number> = { half: 2, third: 3, quarter: 4, fourth: 4, fifth: 5, tenth: 10 };
const ROMAN = wordList('i ii iii iv v');

/** Words whose number names a kind, not an amount. */
export const KIND = anyOf('phase type stage grade class section table figure');

const BELOW_HUNDRED = `(?:${anyOf(TENS.join(' '))}(?:[ -]${anyOf(SMALL.slice(1, 10).join(' '))})?|${anyOf(SMALL.toReversed().join(' '))})`;
const SCALE = anyOf(Object.keys(SCALES).join(' '));
const SPELLED = everywhere(pattern`
  \b(?:(?:${BELOW_HUNDRED}|a|(?<![\d.])\d{1,3}(?:\.\d{1,3})?)(?:[ -]${SCALE}){1,2}(?:(?: and)? ${BELOW_HUNDRED}(?: ${SCALE}){0,2}){0,3}|${BELOW_HUNDRED})
  (?=\b|fold)`);
const FRACTION = everywhere(pattern`
  \b(?:(one|two|three|four|nine)[ -](half|third|quarter|fourth|fifth|tenth)s?\b|
  a (third|quarter|fifth|tenth)(?= of\b|[.,;]|$)|(?<!first |second |other |latter )(half)\b(?![ -](?:li[fv]e|max|time)))`);
const ROMAN_KIND = everywhere(
  pattern`\b(${KIND}s?[ -])((?:iv|v|i{1,3})(?:(?:[/-]| or | and | to )(?:iv|v|i{1,3}))?)(?=[ab]?\b)`,
);

/** "One" is mostly a pronoun. It counts before a unit, or in "one in five". */
const COUNTING_ONE = pattern`^(?:[ -]?${anyOf('fold percent per_cent hour day week month year mg tablet patient participant death case')}\b| (?:in|of|out of|to|or) (?:every )?(?:\d|${BELOW_HUNDRED}\b))`;

const MULTIPLES: [RegExp, string][] = [
  [/\bonce(?=[ -](?:daily|weekly|monthly|a |per |every ))/g, '1 times'],
  [
    /\b(?:twice|b\.i\.d|doubl(?:ed|es|ing)|double(?= the| that)|(?<=to |can |may |than )double(?!-))\b/g,
    '2 times',
  ],
  [/\b(?:thrice|tripl(?:ed|es|ing)|triple(?= the| that)|trebled)\b/g, '3 times'],
  [/\bquadrupl(?:e[ds]|ing)\b/g, '4 times'],
  [/\bhalv(?:e[ds]?|ing)\b/g, '50%'],
  [/\ba dozen\b/g, '12'],
];

/** Rewrites the numbers that lower-case text spells out as digits: "twenty-one", "twice", "a third", "phase iii". */
export function inDigits(text: string): string {
  const counted = text
    .replace(ROMAN_KIND, (_, kind: string, numerals: string) =>
      kind.concat(numerals.replace(/\b[iv]+\b/g, (numeral) => String(ROMAN.indexOf(numeral) + 1))),
    )
    .replace(FRACTION, (fraction) => {
      const words = fraction.replace(/s$/, '').split(/[ -]/);
      const share = Math.max(SMALL.indexOf(words[0] ?? ''), 1) / (PARTS[words.at(-1) ?? ''] ?? 1);
      return `${Math.round(100 * share)}%`;
    })
    .replace(SPELLED, (words: string, at: number, whole: string) =>
      words === 'one' && !COUNTING_ONE.test(whole.slice(at + 3, at + 40)) ? words : String(valueOf(words)),
    );
  return MULTIPLES.reduce((written, [words, digits]) => written.replace(words, digits), counted);
}

function valueOf(words: string): number {
  let total = 0;
  let group = 0;
  for (const word of words.split(/[ -]/)) {
    const scale = SCALES[word];
    if (scale === undefined) group += smallValue(word);
    else if (scale === 100) group *= scale;
    else [total, group] = [total + group * scale, 0];
  }
  return Number((total + group).toPrecision(12));
}

function smallValue(word: string): number {
  if (TENS.includes(word)) return 20 + 10 * TENS.indexOf(word);
  if (SMALL.includes(word)) return SMALL.indexOf(word);
  return word === 'a' ? 1 : Number(word) || 0;
}
