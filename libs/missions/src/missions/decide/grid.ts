import { capitalise } from '@warrant/contracts';
import { inWords, mentions, nameIn, sourcesOf } from '../../cells.js';
import type { Finished, Material } from '../../material.js';
import type { Entry } from '../../worker.js';
import type { Scores } from './arithmetic.js';
import { options, type Rated } from './options.js';

export interface Option {
  id: string;
  name: string;
  description?: Entry;
  ratings: ({ score: number; basis: Entry } | undefined)[];
}

export interface Grid {
  /** Those with a rating that stands. */
  options: Option[];
  columns: { name: string; weight: number }[];
  scores: Scores;
  /** What a reader must know of the ratings, in words. */
  caveats: string[];
}

export function gridOf(material: Material, part: Rated): Grid {
  const all = part.axis.of(material);
  const asked = material.input(options);
  const named = new Map<string, Option>();
  (material.written(part) ?? []).forEach((option, index) => {
    const ratings = all.map((_, column) =>
      option.ratings.find(({ number, basis }) => number === column + 1 && material.standing(basis)),
    );
    const description = material.standing(option.description) && option.description;
    const text = description && material.standing(description)?.text;
    const meant = (said = '') =>
      asked?.find((one) => one.toLowerCase() === said.trim().toLowerCase()) ??
      only(asked?.filter((one) => mentions(said, one)));
    const name = asked
      ? (meant(option.name) ?? meant(text))
      : (nameIn(option.name, [description, ...ratings.map((rating) => rating?.basis)], material) ??
        (description && `Option ${index + 1}`));
    if (name && !named.has(name.toLowerCase()))
      named.set(name.toLowerCase(), {
        id: `option_${index + 1}`,
        name: capitalise(name),
        description,
        ratings,
      });
  });

  const rated = [...named.values()].filter(({ ratings }) => ratings.some(Boolean));
  const isUsed = (_: unknown, column: number) => rated.some(({ ratings }) => ratings[column]);
  const unrated = (asked ?? [...named.values()].map(({ name }) => name)).filter((one) =>
    rated.every(({ name }) => name.toLowerCase() !== one.toLowerCase()),
  );
  const unused = all.filter((one, column) => !isUsed(one, column)).map(({ name }) => name);
  const cited = sourcesOf(
    rated.flatMap(({ ratings }) => ratings.map((rating) => rating?.basis)),
    material,
  );
  const kept = rated.map((option) => ({ ...option, ratings: option.ratings.filter(isUsed) }));
  return {
    options: kept,
    columns: all.filter(isUsed),
    scores: kept.map(({ ratings }) => ratings.map((rating) => rating?.score)),
    caveats: [
      ...(cited.length === 1 ? ['Every rating rests on the same single source.'] : []),
      ...(unrated.length > 0
        ? [`No evidence was found to rate ${inWords(unrated)}, which is left out and not ruled out.`]
        : []),
      ...(unused.length > 0 && kept.length > 0
        ? [`No option could be rated on ${inWords(unused)}, which therefore counts for nothing here.`]
        : []),
    ],
  };
}

const only = <Item>(items: Item[] = []): Item | undefined => (items.length === 1 ? items[0] : undefined);

export const enoughOptions = (finished: Finished, part: Rated): string[] =>
  finished.mode === 'model' && finished.claims > 0 && gridOf(finished, part).options.length < 2
    ? ['Fewer than two options could be rated on evidence, so there is nothing to choose between.']
    : [];
