export { assembleReport, type ReportParts } from './assemble.js';
export { digest } from './digest/digest.js';
export type { DigestSection, Extract } from './digest/outline.js';
export { onTopic } from './digest/ranking.js';
export { reportFormats, type ReportFormat } from './formats.js';
export { renderMarkdown } from './markdown/render.js';
export { buildBundle } from './bundle/build.js';
export { fingerprintOf } from './bundle/manifest.js';
export { verifyBundle } from './bundle/verify.js';
