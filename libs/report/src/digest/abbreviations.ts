const DEFINITION = /[([]([A-Za-z][A-Za-z\d-]{0,7}[A-Z\d])s?[)\];,]/g;
const LONGEST_EXPANSION = 90;

/** The abbreviations that a text defines, as in "deep vein thrombosis (DVT)", each with its first meaning. */
export function abbreviationsIn(text: string): Map<string, string> {
  const found = new Map<string, string>();
  for (const { 1: short = '', index } of text.matchAll(DEFINITION)) {
    if (found.has(short)) continue;
    const expansion = expansionOf(short, text.slice(Math.max(0, index - LONGEST_EXPANSION), index));
    if (expansion) found.set(short, expansion);
  }
  return found;
}

/** The shortest run of closing words that starts with the first letter and holds the others in order. */
function expansionOf(short: string, before: string): string | undefined {
  const letters = short.toLowerCase().match(/[a-z]/g) ?? [];
  const clause = before.split(/[,.;:()\n]/).at(-1) ?? '';
  let at = clause.length;
  for (const [index, letter] of [...letters.entries()].reverse()) {
    const fits = (): boolean =>
      clause.charAt(at).toLowerCase() === letter && (index > 0 || !/[a-z]/i.test(clause.charAt(at - 1)));
    do at -= 1;
    while (at >= 0 && !fits());
    if (at < 0) return undefined;
  }
  const expansion = clause.slice(at).trim();
  return expansion.split(' ').length <= letters.length + 2 && letters.length > 1 ? expansion : undefined;
}
