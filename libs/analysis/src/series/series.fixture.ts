import { call } from '../tools.fixture.js';

/** Normal noise that is the same for the same seed. */
export function noise(seed) {
  let state = seed * 7919 + 1;
  const uniform = () => ((state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) + 1) / (2 ** 32 + 1);
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

export const two = (number) => String(number).padStart(2, '0');
export const monthOf = (at) => `${2010 + Math.floor(at / 12)}-${two((at % 12) + 1)}`;
export const season = (at) => Math.sin((at * Math.PI) / 6);

export function monthly(length, valueAt, seed = 1) {
  const next = noise(seed);
  return Array.from({ length }, (_, at) => [monthOf(at), valueAt(at, next()).toFixed(2)]);
}

export const tableOf = (columns, rows) => ({ name: 'Sheet 1', columns, rows });

export const analyse = (analysis, rows, more = {}, columns = ['month', 'sales']) =>
  call('series_analysis', { analysis, document_id: 'upload', ...more }, [tableOf(columns, rows)]);
