import { drugNames, subjectWords, terms } from '@warrant/evidence';

/** Words that say what to do with a count, and not what to count. */
const OF_THE_TASK = new Set(
  terms(`
    pubmed paper publication publish published article literature output activity interest volume number count total
    faers openfda fda spontaneous case serious received receive
    trend trending growth grow grown growing rise risen rising fall fallen falling decline change changed evolve develop
    forecast project projection predict prediction expect outlook ahead horizon future next coming last past latest until
    anomaly anomalous unusual unexpected spike outlier surge drop jump detect detection flag spot find check look
    monitor monitoring dashboard indicator track watch keep eye build set analyse analysis pattern seasonal
    time day week month monthly quarter quarterly year yearly annual decade per every far appear
    one two three four five six seven eight nine ten twelve eighteen twenty`),
);

const MOST_DRUGS = 4;

const subjectOf = (text: string): string[] =>
  subjectWords(text).filter(
    (word) => !/^\d{4}$/.test(word) && !terms(word).every((term) => OF_THE_TASK.has(term)),
  );

/** A span such as "the next 24 months" is no part of the subject, as the 2 of "type 2 diabetes" is. */
const withoutSpans = (goal: string) => goal.replace(/\b\d+[ -](?:day|week|month|quarter|year)s?\b/gi, ' ');

const drugsIn = (goal: string) => drugNames(goal).slice(0, MOST_DRUGS);

/** One PubMed query for each drug that the goal names, or one for its whole subject. */
export function queriesIn(goal: string): string[] {
  const drugs = drugsIn(goal);
  const words = subjectOf(withoutSpans(goal)).slice(0, 8);
  const others = words.filter(
    (word) => !drugs.some((drug) => drug.toLowerCase().includes(word.toLowerCase())),
  );
  const queries = drugs.length > 1 ? drugs.map((drug) => [drug, ...others]) : [words];
  return queries.map((query) => query.join(' ')).filter(Boolean);
}

/** The reaction of "reports of pancreatitis with…" or "pancreatitis reports". */
export function reactionIn(goal: string): string | undefined {
  const [, after, before] =
    /\breports of (.{1,60}?) (?:with|for|on|in|after)\b|\b(\p{L}{3,40}) reports\b/iu.exec(goal) ?? [];
  const words = after ?? before ?? '';
  return drugNames(words).length === 0 && drugsIn(goal).length > 0 && subjectOf(words).length > 0
    ? words
    : undefined;
}

/** A brand that no rule knows for a drug is still the goal's subject. */
export const productsIn = (goal: string): string[] =>
  drugsIn(goal).length > 0 ? drugsIn(goal) : queriesIn(goal);
