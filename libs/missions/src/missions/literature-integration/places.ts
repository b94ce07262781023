import type { SessionSource } from '@warrant/contracts';
import { terms } from '@warrant/evidence';
import type { Place } from '@warrant/manuscript';
import { inline } from '../../prompts/prompt.js';

const MOST_SHOWN = 40;
const LONGEST_SHOWN = 700;
/** Two texts on one topic share a word or two by chance. */
const FEWEST_SHARED = 3;
const CLEAR_LEAD = 1.5;

/** What a paper is about is told in its opening. */
const OPENING = 4_000;

/**
 * The places by how much of a paper's wording they share, closest first. A word counts for more when few paragraphs
 * use it or the title has it, and for nothing when the goal has it, since every paper that was found does too.
 */
function closestTo({ snapshot }: SessionSource, goal: string, places: Place[]) {
  const termsOf = (text: string) => new Set(terms(text).filter((term) => /\p{L}{3}/u.test(term)));
  const [paper, title, asked] = [
    termsOf(snapshot.text.slice(0, OPENING)),
    termsOf(snapshot.title),
    termsOf(goal),
  ];
  const matches = places.map((place) => {
    const own = [...termsOf(`${place.headings.at(-1) ?? ''} ${place.text}`)];
    return { place, size: own.length, shared: own.filter((term) => paper.has(term)) };
  });
  const uses = new Map<string, number>();
  for (const term of matches.flatMap(({ shared }) => shared)) uses.set(term, (uses.get(term) ?? 0) + 1);
  const weight = (term: string) =>
    asked.has(term) ? 0 : Math.log(1 + places.length / (uses.get(term) ?? 1)) * (title.has(term) ? 2 : 1);
  return matches
    .map(({ place, size, shared }) => ({
      place,
      score: shared.reduce((sum, term) => sum + weight(term), 0) / Math.sqrt(size + 1),
      isPlain: shared.length >= FEWEST_SHARED && shared.some((term) => title.has(term) && !asked.has(term)),
    }))
    .sort((one, other) => other.score - one.score);
}

/** With no model: the paragraph that is closest in wording, if it plainly is about the same thing. */
export function placeByWords(paper: SessionSource, goal: string, places: Place[]): Place | undefined {
  const [best, next] = closestTo(paper, goal, places);
  return best?.isPlain && best.score >= CLEAR_LEAD * (next?.score ?? 0) ? best.place : undefined;
}

/** The paragraphs that are closest to any of the papers, numbered as in the whole manuscript. */
export function placesShown(papers: SessionSource[], goal: string, places: Place[]): string {
  const each = places.length <= MOST_SHOWN ? MOST_SHOWN : Math.floor(MOST_SHOWN / papers.length);
  const shown = new Set(
    papers.flatMap((paper) => closestTo(paper, goal, places).slice(0, each)).map(({ place }) => place),
  );
  return places
    .flatMap((place, index) => {
      const { path, headings, text } = place;
      const half = LONGEST_SHOWN / 2;
      const cut = text.length > LONGEST_SHOWN ? `${text.slice(0, half)} … ${text.slice(-half)}` : text;
      const where = [path, ...headings].join(' > ').slice(0, half);
      return shown.has(place)
        ? `Paragraph ${index + 1} (${inline(where)}): ${inline(cut)}`.toWellFormed()
        : [];
    })
    .join('\n');
}
