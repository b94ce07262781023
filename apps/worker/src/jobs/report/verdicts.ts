/** Every verdict that a judge gave an item. There may be none, or several that disagree. */
export const verdictsOn = <Verdict extends { id: string }>(id: string, verdicts: Verdict[]): Verdict[] =>
  verdicts.filter((one) => one.id.replace(/[[\]\s]/g, '').toUpperCase() === id);
