/** A group that matches any of the alternatives, which are separated by white space. `_` stands for a space. */
export function anyOf(alternatives: string): string {
  return `(?:${wordList(alternatives).join('|').replaceAll('_', ' ')})`;
}

export function wordList(words: string): string[] {
  return words.trim().split(/\s+/);
}

/** A case-blind regular expression, built from named parts. Line breaks and their indents are left out. */
export function pattern(template: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(template, ...parts).replace(/\n\s*/g, ''), 'i');
}

export function everywhere(expression: RegExp): RegExp {
  return new RegExp(expression, `${expression.flags}g`);
}
