import { Problem } from '@warrant/contracts';
import { ask, isOn, orFailure, type SourceContext } from '../providers/providers.js';
import { NO_WEB_PAGE } from '../providers/request.js';
import { readJats, type FullText } from './jats.js';

/** A full text is some twenty abstracts long, so only the best-ranked papers are read whole. */
const MAX_FULL_TEXTS = 5;

/** By PMCID, for those that are open access. A failure leaves the abstract, and is told in `detail`. */
export async function fetchFullTexts(pmcids: string[], context: SourceContext) {
  const texts = new Map<string | undefined, FullText>();
  const asked = isOn('europepmc', context) ? pmcids.slice(0, MAX_FULL_TEXTS) : [];
  const failures: Problem[] = [];
  await Promise.all(
    asked.map(async (pmcid) => {
      const request = {
        path: `${pmcid}/fullTextXML`,
        read: readJats,
        noMatch: { body: NO_WEB_PAGE, answer: undefined },
      };
      const answer = await orFailure(ask('europepmc', request, context));
      if (answer instanceof Problem) failures.push(answer);
      else if (answer) texts.set(pmcid, answer);
    }),
  );
  const [failure] = failures;
  return {
    texts,
    detail:
      failure && `Full text could not be read for ${failures.length} of these papers. ${failure.message}`,
  };
}
