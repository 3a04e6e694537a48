import type { Size } from '../../../common/pane.ts';
import type { Line, Span } from '../../../common/text.ts';
import type { Point } from '../model/compass.ts';

/** A character grid. Writes outside its bounds are ignored. */
export class Canvas {
  /** Each written character and its source span, indexed by row and column. */
  private readonly cells: ({ character: string; span: Span } | undefined)[][];

  constructor(private readonly size: Size) {
    this.cells = Array.from({ length: size.height }, () => []);
  }

  /** Writes `spans` starting at (`x`, `y`). Every character must be one cell wide. */
  write({ x, y }: Point, ...spans: Line): void {
    let column = x;
    for (const span of spans) {
      for (const character of span.text) {
        if (this.containsPoint({ x: column, y })) this.cells[y][column] = { character, span };
        column++;
      }
    }
  }

  containsPoint({ x, y }: Point): boolean {
    return x >= 0 && x < this.size.width && y >= 0 && y < this.size.height;
  }

  /** Whether `length` cells from (`x`, `y`) are in bounds and empty, with no character adjacent at either end. */
  hasSpace({ x, y }: Point, length: number): boolean {
    if (!this.containsPoint({ x, y }) || x + length > this.size.width) return false;
    for (let column = x - 1; column <= x + length; column++) if (this.cells[y][column]) return false;
    return true;
  }

  /** Returns each row as a line, without trailing blanks. */
  toLines(): Line[] {
    return this.cells.map((row) => {
      const spans: { -readonly [Key in keyof Span]: Span[Key] }[] = [];
      for (const cell of row) {
        const { character = ' ', span: { style, link } = BLANK_SPAN } = cell ?? {};
        const lastSpan = spans.at(-1);
        if (lastSpan && lastSpan.style === style && lastSpan.link === link) lastSpan.text += character;
        else spans.push({ text: character, style, link });
      }
      return spans;
    });
  }
}

const BLANK_SPAN: Span = { text: ' ' };
