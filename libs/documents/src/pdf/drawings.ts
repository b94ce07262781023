import { OPS, Util } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Box } from './geometry.js';

export type Matrix = [number, number, number, number, number, number];

export interface Operators {
  fnArray: number[];
  argsArray: unknown[];
}

interface Drawings {
  across: Box[];
  down: Box[];
  /** Small marks. Browsers draw a list's bullets rather than write them. */
  dots: Box[];
}

/** A page with more than this is a chart or a map, whose strokes say nothing about its text. */
const MOST_DRAWINGS = 5000;

export const compose = (outer: number[], inner: number[]): Matrix => Util.transform(outer, inner) as Matrix;

/** The ruled lines and dots that a page's operators draw, placed by `view`. */
export function drawingsOf(operators: Operators, view: Matrix): Drawings {
  const drawings: Drawings = { across: [], down: [], dots: [] };
  const saved: Matrix[] = [];
  let matrix = view;
  let count = 0;
  for (const [index, operator] of operators.fnArray.entries()) {
    const operands = operators.argsArray[index];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(matrix);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) matrix = saved.pop() ?? view;
    if (operator === OPS.transform) matrix = compose(matrix, operands as Matrix);
    if (operator === OPS.paintFormXObjectBegin) {
      const [placement] = operands as [Matrix | null];
      if (placement) matrix = compose(matrix, placement);
    }
    if (operator === OPS.constructPath) {
      const [paint, , bounds] = operands as [number, unknown, number[] | null];
      if (!bounds || paint === OPS.endPath) continue;
      if (++count > MOST_DRAWINGS) return { across: [], down: [], dots: [] };
      add(drawings, placed(bounds, matrix), paint !== OPS.fill && paint !== OPS.eoFill);
    }
  }
  return drawings;
}

function placed([x0 = 0, y0 = 0, x1 = 0, y1 = 0]: number[], matrix: Matrix): Box {
  const [width, , , height, x, y] = compose(matrix, [x1 - x0, y1 - y0, x1 - x0, y1 - y0, x0, y0]);
  return {
    left: Math.min(x, x + width),
    right: Math.max(x, x + width),
    top: Math.min(y, y + height),
    bottom: Math.max(y, y + height),
  };
}

function add({ across, down, dots }: Drawings, box: Box, stroked: boolean): void {
  const width = box.right - box.left;
  const height = box.bottom - box.top;
  if (height < 2 && width > 8) across.push(box);
  else if (width < 2 && height > 6) down.push(box);
  else if (width >= 2 && width < 7 && Math.abs(width - height) < 1) dots.push(box);
  else if (stroked && width > 8 && height > 8) {
    across.push({ ...box, bottom: box.top }, { ...box, top: box.bottom });
    down.push({ ...box, right: box.left }, { ...box, left: box.right });
  }
}
