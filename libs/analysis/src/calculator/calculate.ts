import type { BigNumber, MathNode } from 'mathjs';
import { invalid } from '../local-tool.js';
import { quoted } from '../wording.js';
import { bracketQuantities, respell } from './notation.js';
import { math, Quantity } from './quantity.js';

const DIGITS = 15;
const MOST_DECIMALS = 30;
const TEMPERATURE = /^(-?\d+(?:\.\d+)?) ?(deg[CF]|K) to (deg[CF]|K)$/;

const UNIT = /^[a-z]\w*(?:\^-?\d)?(?: ?[*/] ?[a-z]\w*(?:\^-?\d)?)*$/i;

const ONE = new Quantity(math.bignumber(1));
const CONSTANTS = new Map([
  ['pi', math.bignumber(math.pi)],
  ['e', math.bignumber(math.e)],
]);

const plain = (quantity: Quantity) => quantity.sizeLike(ONE);

function logarithm(quantity: Quantity, base?: number): Quantity {
  const size = plain(quantity);
  if (size.lte(0)) throw invalid('A logarithm needs a number above 0.');
  return new Quantity(base ? size.log(base) : size.ln());
}

function round(quantity: Quantity, decimals: BigNumber): Quantity {
  if (!decimals.isInteger() || decimals.lt(0) || decimals.gt(MOST_DECIMALS)) {
    throw invalid(`round takes from 0 to ${MOST_DECIMALS} decimals.`);
  }
  return quantity.withAmount(settled(quantity).toDecimalPlaces(decimals.toNumber()));
}

/** Without the last digits, so that 10 / 3 * 3 is 10 and not just under it. */
const settled = ({ amount }: Quantity) => amount.toSignificantDigits(MOST_DECIMALS);

/** All that an expression can do. Nothing is compiled or handed to mathjs to run. */
const UNARY = new Map<string, (operand: Quantity) => Quantity>([
  ['+', (x) => x],
  ['-', (x) => x.withSize(x.size.neg())],
  ['percent', (x) => x.withSize(x.size.div(100))],
  ['abs', (x) => x.withSize(x.size.abs())],
  ['sqrt', (x) => x.raisedTo(math.bignumber(0.5))],
  ['exp', (x) => new Quantity(math.bignumber(math.e)).raisedTo(plain(x))],
  ['ln', (x) => logarithm(x)],
  ['log10', (x) => logarithm(x, 10)],
  ['log2', (x) => logarithm(x, 2)],
  ['round', (x) => round(x, math.bignumber(0))],
  ['floor', (x) => x.withAmount(settled(x).floor())],
  ['ceil', (x) => x.withAmount(settled(x).ceil())],
]);

const BINARY = new Map<string, (left: Quantity, right: Quantity) => Quantity>([
  ['+', (x, y) => x.withSize(x.sizeLike(y).plus(y.size))],
  ['-', (x, y) => x.withSize(x.sizeLike(y).minus(y.size))],
  ['*', (x, y) => x.times(y)],
  ['/', (x, y) => x.over(y)],
  ['^', (x, y) => x.raisedTo(plain(y))],
  ['round', (x, y) => round(x, plain(y))],
  ['min', (x, y) => (x.sizeLike(y).lte(y.size) ? x : y)],
  ['max', (x, y) => (x.sizeLike(y).gte(y.size) ? x : y)],
]);

export function calculate(written: string): { value: number; unit: string } {
  const expression = respell(written);
  const [, degrees, from, to] = TEMPERATURE.exec(expression) ?? [];
  if (degrees && from && to) {
    const converted = math.unit(math.bignumber(degrees), from).toNumber(to);
    return { value: Number(converted.toFixed(10)), unit: to };
  }

  const [source = '', target, more] = expression.split(' to ');
  if (more !== undefined) throw invalid('Use "to" once, at the end.');
  const tree = parse(bracketQuantities(source));
  const result = evaluate(tree);
  if (!target && isSumOfPercentages(tree))
    return {
      value: result.size.times(100).toSignificantDigits(DIGITS).toNumber() + 0,
      unit: 'percentage points',
    };
  const inTarget = (unit: Quantity) => result.sizeLike(unit).div(unit.size);
  if (target && !UNIT.test(target)) throw invalid(`${quoted(target)} is not a unit.`);
  const amount = target ? inTarget(evaluate(parse(target))) : result.amount;
  return {
    value: new Quantity(amount).size.toSignificantDigits(DIGITS).toNumber() + 0,
    unit: target ?? result.unit,
  };
}

function parse(expression: string): MathNode {
  if (expression.includes('#')) throw invalid('"#" is not arithmetic.');
  try {
    return math.parse(expression);
  } catch (error) {
    throw invalid(
      `The expression cannot be read. ${(error as Error).message.replace(/ \(char \d+\)$/, '')}.`,
    );
  }
}

function evaluate(node: MathNode): Quantity {
  if (math.isParenthesisNode(node)) return evaluate(node.content);
  if (math.isConstantNode(node) && math.isBigNumber(node.value)) return new Quantity(node.value);
  if (math.isSymbolNode(node)) {
    const constant = CONSTANTS.get(node.name);
    return constant ? new Quantity(constant) : Quantity.ofUnit(node.name);
  }
  if (math.isFunctionNode(node) && math.isSymbolNode(node.fn)) return apply(node.fn.name, node.args);
  if (!math.isOperatorNode(node)) throw invalid(`${quoted(node.toString())} is not arithmetic.`);
  if (['+', '-'].includes(node.op) && addsPercentageToNumber(node.args)) {
    throw invalid(
      'Adding a percentage to a number can mean two things. For a rise of 10%, write x * (1 + 10%).',
    );
  }
  return apply(node.op, node.args);
}

function apply(name: string, nodes: MathNode[]): Quantity {
  const [unary, binary] = [UNARY.get(name), BINARY.get(name)];
  if (name === 'log') throw invalid('Say which logarithm: ln, log10 or log2.');
  if (!unary && !binary) throw invalid(`${quoted(name)} is not an operator or function of the calculator.`);
  const [first, ...others] = nodes.map(evaluate);
  if (first && unary && others.length === 0) return unary(first);
  if (first && binary && (others.length === 1 || !unary)) return others.reduce((x, y) => binary(x, y), first);
  throw invalid(`${name} cannot take ${nodes.length} arguments.`);
}

/** "200 + 10%" is 220 to some and 200.1 to others. "1 + 10%" is the same to both. */
function addsPercentageToNumber([left, right]: MathNode[]): boolean {
  return isPercentage(right) && !isPercentage(left) && left?.toString() !== '1';
}

/** "45% - 15%" is 30 percentage points, and a bare 0.3 would be read as a ratio. */
function isSumOfPercentages(node: MathNode): boolean {
  const operators = node.filter(() => true).filter((one) => math.isOperatorNode(one));
  const isSum = operators.every(({ op }) => op === '+' || op === '-');
  return isSum && operators.some(({ args }) => args.length === 2) && isPercentage(node);
}

function isPercentage(node?: MathNode): boolean {
  if (math.isParenthesisNode(node)) return isPercentage(node.content);
  if (math.isOperatorNode(node)) return node.args.every(isPercentage);
  return math.isFunctionNode(node) && node.fn.name === 'percent';
}
