/** Every verdict that a judge gave an item. There may be none, or several that disagree. */
export const verdictsOn = <Verdict>(id: string, verdicts: { id: string; verdict: Verdict }[]): Verdict[] =>
  verdicts.filter((one) => one.id.replace(/[[\]\s]/g, '').toUpperCase() === id).map(({ verdict }) => verdict);
