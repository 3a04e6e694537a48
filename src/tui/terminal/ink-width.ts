// The build aliases string-width to this module, so that Ink measures text as the panes do. That library also takes
// 30 ms to compile its regular expressions.
import { measureTextWidth } from '../../common/text.ts';
import { stripStyles } from './cells.ts';

export default function measureAnsiWidth(text: string): number {
  return measureTextWidth(stripStyles(text));
}
