import { terms } from '@warrant/evidence';

/** A short name such as "y" or "A" is a stop word to a search, but a name here. */
function wordsOf(text: string): string[] {
  const words = text.replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})/gu, ' ').match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.flatMap((word) => (word.length === 1 && word !== 'a' ? word.toLowerCase() : terms(word)));
}

/** A goal says these whichever column it means. */
const OF_THE_TASK = new Set(terms('forecast trend anomaly outlier'));
const VAGUE = new Set(terms('total number count value rate data day week month quarter year change'));

/** The choices that a text names: in full, or by words that no other choice has. */
export function namedIn<Choice extends { name: string }>(text: string, choices: Choice[]): Choice[] {
  const said = new Set(wordsOf(text).filter((word) => !OF_THE_TASK.has(word)));
  const matches = choices.flatMap((choice) => {
    const found = wordsOf(choice.name).filter((word) => said.has(word));
    // A unit in brackets is not part of what people call a column.
    const name = wordsOf(choice.name.replace(/[([].*/s, ''));
    const isWhole = name.length > 0 && name.every((word) => said.has(word));
    return isWhole || found.some((word) => !VAGUE.has(word)) ? [{ choice, isWhole, found }] : [];
  });
  // "Serious events" names that column, and not "Events" too.
  const isOutdone = (one: (typeof matches)[number]) =>
    matches.some(
      (other) =>
        other !== one &&
        one.found.every((word) => other.found.includes(word)) &&
        (!one.isWhole || (other.isWhole && other.found.length > one.found.length)),
    );
  return matches.filter((one) => !isOutdone(one)).map(({ choice }) => choice);
}
