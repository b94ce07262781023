import { z } from 'zod';
import { ask, type SourceContext } from '../providers/providers.js';
import { readJson } from '../providers/request.js';
import type { Standing } from '../pubmed/standing.js';
import { list } from '../reading/shapes.js';
import { present, unique } from '../reading/text.js';

const update = z.object({
  DOI: z.string(),
  type: z.string(),
  updated: z.object({ 'date-parts': z.array(z.array(z.number().nullable())) }).optional(),
});

const work = z.object({
  message: z.object({ DOI: z.string(), 'updated-by': list(update), 'update-to': list(update) }),
});

const RETRACTIONS = new Map([
  ['retraction', 'Retracted'],
  ['withdrawal', 'Withdrawn'],
  ['removal', 'Removed'],
]);

const NOTICES = new Map([
  ...RETRACTIONS,
  ['partial_retraction', 'Partly retracted'],
  ['expression_of_concern', 'An expression of concern was published'],
  ['correction', 'A correction was published'],
  ['corrigendum', 'A correction was published'],
  ['erratum', 'A correction was published'],
]);

/** Nothing if Crossref does not hold the DOI, which another agency may have issued. */
export async function crossrefStanding(doi: string, context: SourceContext): Promise<Standing | undefined> {
  const found = await ask<z.infer<typeof work> | undefined>(
    'crossref',
    {
      path: `works/${encodeURIComponent(doi.toWellFormed())}`,
      read: readJson(work),
      noMatch: { body: /resource not found/i, answer: undefined },
    },
    context,
  );
  if (!found) return undefined;
  const { 'updated-by': updates, 'update-to': updated } = found.message;
  const others = updated.filter(({ DOI }) => DOI !== found.message.DOI);
  return {
    retracted: updates.some(({ type }) => RETRACTIONS.has(type)),
    notices: unique(present([...updates.map(describeUpdate), ...others.map(describeNotice)])),
  };
}

function describeUpdate({ DOI, type, updated }: z.infer<typeof update>): string | undefined {
  const what = NOTICES.get(type);
  const date = present(updated?.['date-parts'][0] ?? [])
    .map((part) => String(part).padStart(2, '0'))
    .join('-');
  return what && `${what}${date && ` on ${date}`}: doi ${DOI.toLowerCase()}.`;
}

const describeNotice = ({ DOI, type }: z.infer<typeof update>) =>
  NOTICES.has(type) &&
  `This is a notice of ${type.replaceAll('_', ' ')} for another paper: doi ${DOI.toLowerCase()}.`;
