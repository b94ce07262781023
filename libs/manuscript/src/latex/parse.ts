type Leaf =
  | { type: 'text' | 'code'; text: string }
  | { type: 'space' | 'break' | 'hidden' }
  | { type: 'macro'; name: string };

/** `end` is the offset just after the node. */
export type Node = { start: number; end: number; line: number } & (
  | Leaf
  /** A group is named `{`, a formula for what opened it, and an environment as in its `\begin`. */
  | { type: 'container'; name: string; children: Node[] }
);

export type Container = Extract<Node, { type: 'container' }>;

const TOKEN = new RegExp(
  [
    /(?<comment>%[^\r\n]*)/,
    /(?<space>\s+)/,
    /\\(?<edge>begin|end)[ \t]{0,9}\{(?<environment>[^{}\s]{1,60})\}/,
    /\\(?:verb\*?|lstinline(?:\[[^\]\n]{0,200}\])?|mintinline\{\w{1,30}\})(?<fence>[^a-zA-Z\s{[*])(?<code>.{0,500}?)\k<fence>/,
    /\\(?:url|path|lstinline)\{(?<address>[^{}\n]{0,2000})\}/,
    /(?<link>\\href\{[^{}\n]{0,2000}\})/,
    /\\(?<macro>[a-zA-Z]+|[^\r\n]|)/,
    /[{}$[\]~*]|[^\\%{}$[\]~*\s]+(?: [^\\%{}$[\]~*\s]+){0,50}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'y',
);

const UNREAD = /^(?:[BL]?verbatim|lstlisting|minted|comment|filecontents)\*?$/i;
const FORMULAS = new Map([
  ['\\)', '\\('],
  ['\\]', '\\['],
]);
const DEEPEST = 100;

/** `\iff` is an arrow, and a test that takes arguments, such as `\ifthenelse`, has no `\fi`. */
export const opensCondition = (name: string, next = ''): boolean =>
  name.startsWith('if') && name !== 'iff' && next !== '{';

/**
 * Finds how LaTeX nests, in one pass. The parsers on npm take exponential time over an unclosed brace, or a
 * gigabyte of memory for a long chapter.
 */
export const parse = (source: string): { nodes: Node[]; faults: string[] } => new Parser(source).run();

class Parser {
  private readonly root: Container = { type: 'container', name: '', children: [], start: 0, end: 0, line: 1 };
  private readonly open: Container[] = [];
  private readonly faults: string[] = [];
  private start = 0;
  private end = 0;
  private line = 1;

  constructor(private readonly source: string) {}

  run() {
    while (this.end < this.source.length && this.open.length <= DEEPEST) {
      TOKEN.lastIndex = this.start = this.end;
      const token = TOKEN.exec(this.source);
      if (!token) break;
      this.end = TOKEN.lastIndex;
      this.take(token[0], token.groups ?? {});
      this.line += lineBreaksIn(this.source.slice(this.start, this.end));
      if (this.open.length === 0 && /^\\end(?:input|\{document\})$/.test(token[0])) break;
    }
    if (this.open.length > DEEPEST) this.fault(`braces and environments nest over ${DEEPEST} deep`);
    else this.abandon(0);
    return { nodes: this.root.children, faults: this.faults };
  }

  private take(token: string, parts: Record<string, string | undefined>): void {
    const { comment, space, edge, environment = '', code, address, link, macro } = parts;
    const closes = FORMULAS.get(token);
    if (comment || link) this.add({ type: 'hidden' });
    else if (space) this.space(space);
    else if (edge === 'begin' && UNREAD.test(environment)) this.skipEnvironment(environment);
    else if (edge === 'begin') this.begin(environment);
    else if (edge) this.close(environment, token);
    else if (code !== undefined || address !== undefined)
      this.add({ type: 'code', text: code ?? address ?? '' });
    else if (['{', '\\(', '\\['].includes(token)) this.begin(token);
    else if (token === '}') this.closeGroup();
    else if (closes) this.close(closes, token);
    else if (token === '$') this.dollar();
    else if (macro === 'iffalse') this.skipFalse();
    else if (macro !== undefined) this.add({ type: 'macro', name: macro });
    else this.add({ type: 'text', text: token });
  }

  private space(space: string): void {
    const isBreak = lineBreaksIn(space) > 1;
    if (isBreak && this.open.at(-1)?.name === '$') this.abandon(this.open.length - 1);
    this.add({ type: isBreak ? 'break' : 'space' });
  }

  private dollar(): void {
    const top = this.open.at(-1)?.name;
    const name = top !== '$' && this.source[this.end] === '$' ? '$$' : '$';
    this.end = this.start + name.length;
    if (top === name) this.close(name, name);
    else this.begin(name);
  }

  private begin(name: string): void {
    const { start, line, source } = this;
    const container: Container = { type: 'container', name, children: [], start, end: source.length, line };
    this.children.push(container);
    this.open.push(container);
  }

  /** A definition or a column's format may hold one half of an environment or a formula. */
  private closeGroup(): void {
    const depth = this.open.findLastIndex(({ name }) => name === '{');
    if (depth < 0) this.fault('} closes nothing');
    else for (const container of this.open.splice(depth)) container.end = this.end;
  }

  private close(name: string, token: string): void {
    const depth = this.open.findLastIndex((container) => container.name === name || container.name === '{');
    const container = this.open[depth];
    if (!container) this.fault(`${token} closes nothing`);
    if (container?.name !== name) return;
    this.abandon(depth + 1);
    container.end = this.end;
    this.open.pop();
  }

  private abandon(depth: number): void {
    for (const { name, line } of this.open.splice(depth))
      this.fault(`${/^\w/.test(name) ? `\\begin{${name}}` : name} is never closed`, line);
  }

  private skipEnvironment(name: string): void {
    const closing = `\\end{${name}}`;
    const at = this.source.indexOf(closing, this.end);
    if (at < 0) this.fault(`\\begin{${name}} is never closed`);
    this.end = at < 0 ? this.source.length : at + closing.length;
    this.add({ type: 'break' });
  }

  private skipFalse(): void {
    const marks = /%.*|\\([a-zA-Z]+|.)(?=(.?))/g;
    marks.lastIndex = this.end;
    let depth = 1;
    for (const { 0: mark, 1: name = '', 2: next, index } of this.source.matchAll(marks)) {
      if (opensCondition(name, next)) depth += 1;
      if (name === 'fi' || (name === 'else' && depth === 1)) depth -= 1;
      if (depth > 0) continue;
      this.end = index + mark.length;
      this.add({ type: 'hidden' });
      return;
    }
    this.fault('\\iffalse is never closed');
    this.end = this.source.length;
  }

  private get children(): Node[] {
    return (this.open.at(-1) ?? this.root).children;
  }

  private add(leaf: Leaf): void {
    this.children.push(Object.assign(leaf, { start: this.start, end: this.end, line: this.line }));
  }

  private fault(what: string, line = this.line): void {
    this.faults.push(`line ${line}: ${what}`);
  }
}

const lineBreaksIn = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;
