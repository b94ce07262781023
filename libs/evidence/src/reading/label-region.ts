import { perSnapshot } from '../per-snapshot.js';
import { sentencesOf } from './sentences.js';

const FORMS = {
  EU: /^(?:[\d.]+ +)?(?:undesirable effects|special warnings and (?:special )?precautions for use)$/i,
  US: /^(?:[\d.]+ +)?(?:indications (?:and|&) usage|(?:highlights of|full) prescribing information)$/i,
};

export type Region = keyof typeof FORMS;

/** Whose form of label a source has. Each regulator prescribes its own headings. */
export const regionOf = perSnapshot((snapshot): Region | undefined => {
  if (snapshot.identifiers.set_id) return 'US';
  const headings = sentencesOf(snapshot).filter(({ role }) => role === 'heading');
  return (['EU', 'US'] as const).find((region) => headings.some(({ text }) => FORMS[region].test(text)));
});
