import { join } from 'node:path';
import { wrongFacts, type Facts } from '../facts.js';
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
    const results = await replay(join(data.folder, 'sources'), replies, facts).catch(
      (error: unknown): Facts => ({
        failure: [String(error), undefined],
      }),
    );
    checked += Object.keys(results).length;
    wrong.push(...wrongFacts(name, results));
  }
  yield allOf('Sources: facts read from recorded replies', checked, wrong);
};
