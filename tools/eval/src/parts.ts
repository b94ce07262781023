import type { Part } from './part.js';
import { claims } from './parts/claims.js';
import { digest } from './parts/digest.js';
import { documents } from './parts/documents.js';
import { judge } from './parts/judge.js';
import { largePdf } from './parts/large-pdf.js';
import { models } from './parts/models.js';
import { privacy } from './parts/privacy.js';
import { search } from './parts/search.js';
import { series } from './parts/series.js';
import { sources } from './parts/sources.js';
import { statistics } from './parts/statistics.js';

/** By the name that `--only` takes, in the order they run. */
export const PARTS: Record<string, Part> = {
  search,
  documents,
  sources,
  models,
  statistics,
  series,
  large_pdf: largePdf,
  digest,
  privacy,
  claims,
  judge,
};
