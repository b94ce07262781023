// The console words a report as the exports do, so nothing here may need Node.
export { GAP_NAMES, headerFields, NO_GAPS, searchOutcome } from './coverage.js';
export { capitalise, count } from './phrases.js';
export { quotedShape } from './quoted-shape.js';
export { ratedColumns, RATING_NOTE } from './ratings.js';
export { placesText, referenceText, sourceProfile, sourceTag, webAddress } from './source.js';
export { referencedIn } from '../referenced.js';
