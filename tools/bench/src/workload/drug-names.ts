const SYLLABLES = ['ba', 'ce', 'do', 'fi', 'ku', 'le', 'mo', 'ni', 'ra', 'tu'];
const NAME = /\b[a-z]+vexitide\b/i;

/** Each mission asks about a drug of its own, which is how the stand-ins tell whose call they have. */
export const drugName = (mission: number): string =>
  `${String(mission).replace(/\d/g, (digit) => SYLLABLES[Number(digit)] ?? '')}vexitide`;

/** A question settles it, since the rest of a prompt may recall findings of other missions. */
export function drugIn(text: string): string | undefined {
  const question = /^Question: .+$/m.exec(text)?.[0];
  return NAME.exec(question ?? text)?.[0].toLowerCase();
}
