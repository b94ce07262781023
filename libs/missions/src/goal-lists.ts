// Analysts state their criteria in the goal: "Rank them by efficacy (50%), safety (30%) and cost (20%)".

const LEAD_IN =
  /\b(?:by|on|criteria(?: are|:)?|in terms of|according to|weigh(?:ing|ted)?|between|against):? /gi;
const SEPARATOR = /, (?:and |or )?|,|;| and | or | versus | vs\.? | against /i;
const ITEM = /^(\p{L}[\p{L}' /-]{1,40}?)(?: ?[:=]? ?\(?(\d{1,3}(?:\.\d{1,3})?) ?%?\)?)?$/u;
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
      if (!isList || !CRITERION.test(items[0]?.name ?? '')) continue;
      if (items.filter(({ name }) => CRITERION.test(name)).length * 2 < items.length) continue;
      const isWeighted = items.every(({ weight }) => weight > 0);
      const criteria = Object.fromEntries(items.map(({ name, weight }) => [name, isWeighted ? weight : 1]));
      if (Object.keys(criteria).length >= 2) return criteria;
    }
  }
  return undefined;
}

function itemsAtStartOf(text: string): { name: string; weight: number }[] {
  const items = [];
  for (const part of text.split(SEPARATOR)) {
    // "…and cost in older adults": what follows the last criterion is no part of it.
    const [head = '', rest] = part.split(/ (?:in|for|among|when|with|as|by|on) /i);
    const [, name, weight] = ITEM.exec(head.trim().replace(/^(?:the|their|its) /i, '')) ?? [];
    if (
      !name ||
      name.split(' ').length > MOST_WORDS ||
      /^(?:then|say|show|which|what|tell|give)\b/i.test(name)
    )
      break;
    items.push({ name: name.trim().toLowerCase(), weight: Number(weight ?? 0) });
    if (rest !== undefined) break;
  }
  return items;
}
