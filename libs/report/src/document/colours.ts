/** Shared by the formats that have colour, so that they look like one report. */
export const COLOURS = {
  accent: '#1F3A5F',
  link: '#1A5FA8',
  muted: '#505A66',
  rule: '#C9D0D9',
  tint: '#EEF2F7',
};
