import { isDeepStrictEqual } from 'node:util';

/** By name: what was found, and the value or pattern expected. */
export type Facts = Record<string, [found: unknown, expected: unknown]>;

export const wrongFacts = (subject: string, facts: Facts): string[] =>
  Object.entries(facts).flatMap(([fact, [found, expected]]) => {
    const isRight =
      expected instanceof RegExp
        ? typeof found === 'string' && expected.test(found)
        : isDeepStrictEqual(found, expected);
    return isRight ? [] : `${subject}, ${fact}: expected ${show(expected)}, found ${show(found)}`;
  });

const show = (value: unknown) =>
  (value instanceof RegExp || value === undefined ? String(value) : JSON.stringify(value)).slice(0, 200);
