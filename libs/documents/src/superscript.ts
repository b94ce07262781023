const NUMBERS = /^\d[\d,–−\s*†‡-]*$/;
const POWER = /^[-−–+]?\d{1,2}$/;
const TAKES_POWER = /(?:^|[^\p{L}])(?:[cdkmnµμ]?m|ft|[a-zRIQχτηω]|tau|chi)$/iu;

/**
 * How raised text reads after `before`. Glued on as it stands, it would change a number or a word:
 * "in 2010" with reference 12 is "in 2010[12]", and ten to the ninth is "10^9". "m2" stays as it is.
 */
export function superscript(before: string, raised: string): string {
  const end = before.slice(-8);
  if (POWER.test(raised) && /(?:^|[^\d.,])10$/.test(end)) return `^${raised}`;
  if (/^[23]$/.test(raised) && TAKES_POWER.test(end)) return raised;
  const isMark = NUMBERS.test(raised) || /^[a-z](?:, ?[a-z])*$/.test(raised);
  if (isMark && /\S$/.test(end)) return `[${raised}]`;
  return /\d$/.test(end) && /^[-−–+.]?\d/.test(raised) ? `^${raised}` : raised;
}
