import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { allOf, type Part } from '../part.js';
import { literatureCases } from '../sources/literature.js';
import { registryCases } from '../sources/registries.js';
import { regulatorCases } from '../sources/regulators.js';
import { replay } from '../sources/replay.js';

const CASES = [...literatureCases, ...registryCases, ...regulatorCases];

/** Replays recorded replies of the outside sources, and checks each fact that a correct reader finds in them. */
export const sources: Part = async function* ({ data }) {
  const wrong: string[] = [];
  let checked = 0;
  for (const { name, replies, facts } of CASES) {
    const results = await replay(join(data.folder, 'sources'), replies, facts).catch((error: unknown) => ({
      failure: [String(error), undefined],
    }));
    for (const [fact, [found, expected]] of Object.entries(results)) {
      checked++;
      const isRight =
        expected instanceof RegExp
          ? typeof found === 'string' && expected.test(found)
          : isDeepStrictEqual(found, expected);
      if (!isRight) wrong.push(`${name}, ${fact}: expected ${show(expected)}, found ${show(found)}`);
    }
  }
  yield allOf('Sources: facts read from recorded replies', checked, wrong);
};

const show = (value: unknown) =>
  (value instanceof RegExp || value === undefined ? String(value) : JSON.stringify(value)).slice(0, 200);
