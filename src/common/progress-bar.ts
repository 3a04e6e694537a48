import { clamp } from 'es-toolkit';
import { createLine, createSpan, type Line, type Style } from './text.ts';

/** Renders a bar of `width` cells that is filled to `fraction` (0 to 1). Any fraction above 0 fills a cell. */
export function renderProgressBar(fraction: number, width: number, style: Style = 'good'): Line {
  const filledWidth = Math.ceil(clamp(fraction, 0, 1) * width);
  return createLine(
    createSpan(style, '█'.repeat(filledWidth)),
    createSpan('dim', '░'.repeat(width - filledWidth)),
  );
}
