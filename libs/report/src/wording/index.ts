// The console words a report as the exports do, so nothing here may need Node.
export { gapRows, headerFields, NO_GAPS, searchOutcome, searchPlace } from './coverage.js';
export { count } from './phrases.js';
export { isOwnWording, quotedShape } from './quoted-shape.js';
export { ratedColumns, RATING_NOTE } from './ratings.js';
export { placesText, referenceText, sourceProfile, sourceTag, webAddress } from './source.js';
export { withToolNames } from './tools.js';
export { referencedIn } from '../referenced.js';
export { repeatsSource, setStraysApart } from './rows.js';
