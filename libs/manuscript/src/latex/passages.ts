import { endsAsProse, type Passage } from '../syntax.js';
import { argumentsAt } from './arguments.js';
import { isCitation } from './citations.js';
import { opensCondition, type Container, type Node } from './parse.js';
import { printedAll, printedAt, tidied } from './plain.js';

const HEADINGS = ['chapter', 'section', 'subsection', 'subsubsection', 'paragraph', 'subparagraph'];
const INLINE = ['{', '$', '\\('];
/** These only wrap running prose. */
const WRAPPER =
  /^(?:document|refsection|refsegment|sloppypar|multicols|(?:single|onehalf|double)?spac(?:e|ing))$/;
const FORMULA = /^(?:\$\$|\\\[|equation|align|gather|multline|eqnarray|flalign|displaymath)/;
const NOT_PROSE = /figure|table|tabular|picture|algorithm|thebibliography|titlepage/;

/** The headings and paragraphs of a chapter, or of a whole document's body. */
export function passagesIn(nodes: Node[], source: string): Passage[] {
  const body = nodes.find((node) => node.type === 'container' && node.name === 'document');
  const collector = new Collector(source);
  collector.read(body ? [body] : nodes, true);
  return collector.passages;
}

class Collector {
  readonly passages: Passage[] = [];
  private paragraph?: { text: string; line: number; last: Node; hasOwnWords: boolean };
  private conditions = 0;
  private inFrontMatter = false;

  constructor(private readonly source: string) {}

  read(nodes: Node[], isRunning: boolean): void {
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      if (node?.type === 'break') this.finish(isRunning);
      else if (node?.type === 'container' && !INLINE.includes(node.name)) this.environment(node, isRunning);
      else if (node?.type === 'macro' && HEADINGS.includes(node.name)) {
        const { groups, last } = argumentsAt(nodes, index, 1);
        this.finish(isRunning);
        this.passages.push({ text: tidied(printedAll(groups)), level: HEADINGS.indexOf(node.name) + 1 });
        index = last;
      } else if (node) {
        if (node.type === 'macro') this.noteMacro(node, nodes[index - 1], isRunning);
        const { text, last } = printedAt(nodes, index);
        this.print(text, node, nodes[last] ?? node);
        index = last;
      }
    }
    this.finish(isRunning);
  }

  private environment({ name, children }: Container, isRunning: boolean): void {
    // A displayed formula goes on from the sentence before it.
    this.finish(isRunning && !FORMULA.test(name));
    if (FORMULA.test(name) || NOT_PROSE.test(name)) return;
    const { last } = children[0]?.type === 'space' ? { last: -1 } : argumentsAt(children, -1);
    this.read(children.slice(last + 1), isRunning && WRAPPER.test(name));
  }

  private noteMacro(
    { name, end }: Extract<Node, { type: 'macro' }>,
    previous: Node | undefined,
    isRunning: boolean,
  ): void {
    const isDeclared = previous?.type === 'macro' && previous.name === 'newif';
    const opens = opensCondition(name, this.source[end]) && !isDeclared;
    if (['par', 'item', 'frontmatter', 'mainmatter'].includes(name)) this.finish(isRunning);
    if (name === 'frontmatter' || name === 'mainmatter') this.inFrontMatter = name === 'frontmatter';
    if (opens) this.conditions += 1;
    if (name === 'fi' && this.conditions > 0) this.conditions -= 1;
    // What would follow may stand in a branch that is not printed.
    if ((opens || name === 'fi') && this.paragraph) this.paragraph.hasOwnWords = false;
  }

  private print(text: string, first: Node, last: Node): void {
    const hangsOnSentence =
      first.type === 'macro' && (isCitation(first.name) || first.name.startsWith('footnote'));
    if (text.trim()) this.paragraph ??= { text: '', line: first.line, last, hasOwnWords: false };
    if (!this.paragraph) return;
    this.paragraph.text += text;
    if (text.trim() || hangsOnSentence) this.paragraph.last = last;
    if (first.type === 'text' && text.trim()) this.paragraph.hasOwnWords = true;
  }

  private finish(isRunning: boolean): void {
    if (!this.paragraph) return;
    const { line, last, hasOwnWords } = this.paragraph;
    const text = tidied(this.paragraph.text);
    const isOpen =
      isRunning && hasOwnWords && this.conditions === 0 && !this.inFrontMatter && endsAsProse(text);
    this.passages.push({
      text,
      ...(isOpen && { opening: { offset: last.end, line, wrapped: last.line > line } }),
    });
    this.paragraph = undefined;
  }
}
