export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function spread(values: number[]): { p50: number; p95: number } {
  const sorted = values.toSorted((a, b) => a - b);
  const percentile = (share: number) => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
  return { p50: percentile(0.5), p95: percentile(0.95) };
}
