import { terms } from '@warrant/evidence';

/** A short name such as "y" or "A" is a stop word to a search, but a name here. */
function wordsOf(text: string): string[] {
  const words = text.replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})/gu, ' ').match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.flatMap((word) => (word.length === 1 && word !== 'a' ? word.toLowerCase() : terms(word)));
}

/** The choices that a text names in full, or else the one of whose name it has the most words. */
export function namedIn<Choice extends { name: string }>(text: string, choices: Choice[]): Choice[] {
  const said = new Set(wordsOf(text));
  const matches = choices
    .map((choice) => {
      const words = wordsOf(choice.name);
      // A unit in brackets is not part of what people call a column.
      const isWhole = wordsOf(choice.name.replace(/[([].*/s, '')).every((word) => said.has(word));
      return { choice, isWhole, found: words.filter((word) => said.has(word)) };
    })
    .filter(({ found }) => found.length > 0);
  // "Serious events" names that column, and not "Events" too.
  const best = matches.filter(
    ({ found, isWhole }) =>
      !matches.some(
        (other) =>
          other.found.length > found.length &&
          (!isWhole || other.isWhole) &&
          found.every((word) => other.found.includes(word)),
      ),
  );
  const whole = best.filter(({ isWhole }) => isWhole);
  return (whole.length > 0 || best.length > 1 ? whole : best).map(({ choice }) => choice);
}
