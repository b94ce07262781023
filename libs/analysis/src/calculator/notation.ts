import { invalid } from '../local-tool.js';
import { quoted } from '../wording.js';

const SPELLINGS: [RegExp, string][] = [
  [/[×⋅]|(?<= )x(?= )/g, '*'],
  [/\*\*/g, '^'],
  [/÷|\bper\b/g, '/'],
  [/[−–]/g, '-'],
  [/(?<=\d)·(?=\d)/g, '.'],
  [/[µμ]|(?<![a-z])mc(?=g\b)/g, 'u'],
  [/° ?(?=[CF]\b)/g, 'deg'],
  [/²/g, '^2'],
  [/³/g, '^3'],
  [/\bm2\b/g, 'm^2'],
];

const NUMBER = String.raw`(?<![\w.]|\^[ -]*|\de[+-])(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?(?![\d.]|e[+-]?\d)`;
const UNIT = String.raw`[a-z]+(?:\^-?\d+)?(?![\w.]| ?[(^])`;
const QUANTITY = new RegExp(`${NUMBER} ?${UNIT}(?: ?/ ?${UNIT})*`, 'gi');
const PERCENTAGE = new RegExp(`(${NUMBER}) ?%(?! ?[\\d.(])`, 'gi');
const FRACTION_WITH_UNIT = new RegExp(`${NUMBER} ?/ ?${NUMBER} ?${UNIT}`, 'i');

export function respell(expression: string): string {
  return SPELLINGS.reduce((text, [written, meant]) => text.replace(written, meant), expression);
}

/**
 * Brackets each quantity, so that "100 mg / 20 mg/mL" divides by the concentration, as a person means it.
 * What people mean in two ways is refused.
 */
export function bracketQuantities(expression: string): string {
  const grouped = /\d+,\d{3}(?!\d)/.exec(expression)?.[0];
  if (grouped)
    throw invalid(`Write ${quoted(grouped)} with no thousands separator, and a point for any decimals.`);
  // "1 000 mg" and "5 ft 3 inch" are not products.
  if (/[\w.] [\d.]/.test(expression))
    throw invalid('A number follows another with no operator between them.');
  const fraction = FRACTION_WITH_UNIT.exec(expression)?.[0];
  if (fraction)
    throw invalid(
      `Add brackets to ${quoted(fraction)}, to show whether the unit is above or below the line.`,
    );
  const bracketed = expression.replace(QUANTITY, '($&)').replace(PERCENTAGE, 'percent($1)');
  if (bracketed.includes('%'))
    throw invalid('A % must follow a number, and come before an operator or the end.');
  return bracketed;
}
