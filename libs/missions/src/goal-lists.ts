// Analysts state their criteria in the goal: "Rank them by efficacy (50%), safety (30%) and cost (20%)".

const LEAD_IN =
  /\b(?:by|on|criteria(?: are|:)?|in terms of|according to|weigh(?:ing|ted)?|between|against):? /gi;
const SEPARATOR = /, (?:and |or )?|,|;| and | or | versus | vs\.? | against /i;
const WEIGHED =
  /^(.*?\p{L}.*?)(?: ?\((\d{1,3}(?:\.\d{1,3})?) ?%?\)|(?: ?[:=] ?| )(\d{1,3}(?:\.\d{1,3})?) ?%?)(?: (?:in|for|among|when|with) .*)?$/u;
const NAME = /^[\p{L}\d][\p{L}\d' /-]{1,40}$/u;
const CRITERION =
  /\b(?:effica|effective|benefit|safety|harm|tolera|risk|cost|price|afford|evidence|feasib|impact|urgen|speed|time\b|dosing|convenien|adheren|effort|value|quality|side effects|interactions|indication|monitoring|unmet need|surviv|mortality|bleeding|ease\b)/i;

const MOST_WORDS = 4;
export const MOST_CRITERIA = 8;

/** The criteria that a goal lists, with their weights if each has one. A list counts if half of it reads as criteria. */
export function criteriaIn(goal: string): Record<string, number> | undefined {
  for (const sentence of goal.replace(/\s+/g, ' ').split(/[.?!](?: |$)/)) {
    for (const { 0: leadIn, index } of sentence.matchAll(LEAD_IN)) {
      const items = itemsAtStartOf(sentence.slice(index + leadIn.length, index + 400));
      const isList = items.length >= 2 && items.length <= MOST_CRITERIA;
      const isWeighted = items.every(({ weight }) => weight > 0);
      const known = items.filter(({ name }) => CRITERION.test(name));
      const readsAsCriteria = isWeighted
        ? known.length > 0
        : known[0] === items[0] && known.length * 2 >= items.length;
      if (!isList || !readsAsCriteria) continue;
      const criteria = Object.fromEntries(items.map(({ name, weight }) => [name, isWeighted ? weight : 1]));
      if (Object.keys(criteria).length >= 2) return criteria;
    }
  }
  return undefined;
}

/** Weights that a goal states and that were not read would silently change a ranking. */
export function hasUnreadWeights(goal: string): boolean {
  const stated = [...goal.matchAll(/(?<![\d.])(\d{1,3}(?:\.\d{1,3})?) ?%/g)].map(([, weight]) =>
    Number(weight),
  );
  const read = Object.values(criteriaIn(goal) ?? {});
  const total = (weights: number[]) => weights.reduce((sum, weight) => sum + weight, 0);
  return stated.length > 1 && Math.abs(total(stated) - 100) <= 1 && total(read) !== total(stated);
}

function itemsAtStartOf(text: string): { name: string; weight: number }[] {
  const items = [];
  for (const part of text.split(SEPARATOR)) {
    const [, weighed, inBrackets, bare] = WEIGHED.exec(part.trim()) ?? [];
    // "…and cost in older adults": what follows the last criterion is no part of it.
    const [head = '', rest] = weighed ? [weighed] : part.split(/ (?:in|for|among|when|with|as|by|on) /i);
    const name = head.trim().replace(/^(?:the|their|its) /i, '');
    const isName =
      NAME.test(name) && name.split(' ').length <= MOST_WORDS && !/\b(?:by|criteria)\b/i.test(name);
    if (!isName || /^(?:then|say|show|which|what|tell|give)\b/i.test(name)) break;
    items.push({
      name: name.replace(/^\p{Lu}(?=\p{Ll}+\b)/u, (letter) => letter.toLowerCase()),
      weight: Number(inBrackets ?? bare ?? 0),
    });
    if (rest !== undefined) break;
  }
  return items;
}
