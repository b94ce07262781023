import { all, create, type BigNumber, type FactoryFunctionMap } from 'mathjs';
import { invalid } from '../local-tool.js';
import { quoted } from '../wording.js';

/** Decimal arithmetic, so that 0.3 - 0.1 - 0.2 is 0. */
export const math = create(all as FactoryFunctionMap, { number: 'BigNumber', precision: 40 });
math.createUnit({
  IU: { prefixes: 'short' },
  U: { prefixes: 'short', aliases: ['unit', 'units'] },
  Eq: { prefixes: 'short' },
  d: '1 day',
});

const LARGEST_EXPONENT = 300;

/** Each unit as it was written, with its power. */
type Units = [symbol: string, power: number][];

/** A size in SI units, and the units to show it in. mathjs's own choice of those depends on earlier calls. */
export class Quantity {
  constructor(
    readonly size: BigNumber,
    private readonly written: Units = [],
  ) {
    if (size.isNaN()) throw invalid('The expression has no real value.');
    if (!size.isFinite() || Math.abs(size.e) > LARGEST_EXPONENT) {
      throw invalid(
        `The expression reaches a number beyond 1e${LARGEST_EXPONENT} or 1e-${LARGEST_EXPONENT}.`,
      );
    }
  }

  static ofUnit(symbol: string): Quantity {
    if (!math.Unit.isValuelessUnit(symbol))
      throw invalid(`${quoted(symbol)} is not a known unit or constant.`);
    if (math.unit(symbol).units.some(({ unit }) => unit.offset !== 0)) {
      throw invalid(`${symbol} can only be converted, as in "98.6 degF to degC". Use K for arithmetic.`);
    }
    return new Quantity(sizeOf(symbol), [[symbol, 1]]);
  }

  /** Its number in its own units. */
  get amount(): BigNumber {
    return this.size.div(this.unitSize);
  }

  get unit(): string {
    const { units } = this;
    const side = (sign: number) =>
      units
        .filter(([, power]) => power * sign > 0)
        .map(([symbol, power]) => (power === sign ? symbol : `${symbol}^${power * sign}`));
    return [side(1).join('*') || (units.length > 0 ? '1' : ''), ...side(-1)].join('/');
  }

  withAmount(amount: BigNumber): Quantity {
    return new Quantity(amount.times(this.unitSize), this.written);
  }

  times(other: Quantity): Quantity {
    return new Quantity(this.size.times(other.size), [...this.written, ...other.written]);
  }

  over(other: Quantity): Quantity {
    const { written } = other.raisedTo(math.bignumber(-1));
    return new Quantity(this.size.div(other.size), [...this.written, ...written]);
  }

  raisedTo(exponent: BigNumber): Quantity {
    if (this.size.isZero() && exponent.lt(0)) throw invalid('The expression divides by zero.');
    const size = this.size.pow(exponent);
    // A result too small to hold comes back as 0, and is refused like one too large.
    const held = size.isZero() && !this.size.isZero() ? math.bignumber(Infinity) : size;
    return new Quantity(
      held,
      this.written.map(([symbol, power]) => [symbol, power * exponent.toNumber()]),
    );
  }

  /** Its size, once it is known to measure the same thing as `other`. */
  sizeLike(other: Quantity): BigNumber {
    const theirs = dimensionsOf(other.written);
    if (dimensionsOf(this.written).some((power, axis) => Math.abs(power - (theirs[axis] ?? 0)) > 1e-9)) {
      throw invalid(
        `The units do not match: ${this.unit || 'a plain number'} and ${other.unit || 'a plain number'}.`,
      );
    }
    return this.size;
  }

  withSize(size: BigNumber): Quantity {
    return new Quantity(size, this.written);
  }

  private get unitSize(): BigNumber {
    return this.units.reduce(
      (size, [symbol, power]) => size.times(sizeOf(symbol).pow(power)),
      math.bignumber(1),
    );
  }

  /** Units of one kind cancel, and what is left is shown in the one that did not: mg/kg times kg is mg. */
  private get units(): Units {
    const kinds = new Map<string, Map<string, number>>();
    for (const [symbol, power] of this.written) {
      const kind = dimensionsOf([[symbol, 1]]).join();
      const powers = kinds.get(kind) ?? new Map<string, number>();
      kinds.set(kind, powers.set(symbol, (powers.get(symbol) ?? 0) + power));
    }
    return [...kinds.values()].flatMap((powers): Units => {
      const net = [...powers.values()].reduce((total, power) => total + power);
      const [symbol] = [...powers].find(([, power]) => power * net > 1e-9) ?? [];
      return symbol ? [[symbol, net]] : [];
    });
  }
}

function sizeOf(symbol: string): BigNumber {
  return math.bignumber(math.unit(math.bignumber(1), symbol).value);
}

function dimensionsOf(units: Units): number[] {
  const axes = math.unit('m').dimensions;
  return units.reduce(
    (total, [symbol, power]) => {
      const { dimensions } = math.unit(symbol);
      return total.map((sum, axis) => sum + power * (dimensions[axis] ?? 0));
    },
    axes.map(() => 0),
  );
}
