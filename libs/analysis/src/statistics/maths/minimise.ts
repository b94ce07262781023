const GRID_STEPS = 12;
const NARROWINGS = 32;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** A coarse grid finds the deepest valley, and golden-section search finds its floor. */
export function minimise(cost: (x: number) => number, from: number, to: number): number {
  const at = (x: number) => ({ x, cost: cost(x) });
  const step = (to - from) / GRID_STEPS;
  const best = Array.from({ length: GRID_STEPS + 1 }, (_, index) => at(from + index * step)).reduce(
    (least, point) => (point.cost < least.cost ? point : least),
  );
  let [low, high] = [Math.max(from, best.x - step), Math.min(to, best.x + step)];
  let [left, right] = [at(high - GOLDEN * (high - low)), at(low + GOLDEN * (high - low))];
  for (let round = 0; round < NARROWINGS; round++) {
    if (left.cost < right.cost) {
      high = right.x;
      [left, right] = [at(high - GOLDEN * (high - low)), left];
    } else {
      low = left.x;
      [left, right] = [right, at(low + GOLDEN * (high - low))];
    }
  }
  return left.cost < best.cost - 1e-12 ? left.x : best.x;
}
