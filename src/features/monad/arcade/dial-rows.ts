import { createSpan, type Line, type Span } from '../../../common/text.ts';
import { findConstraint } from '../core/solver/algebra.ts';
import { formatDigitName } from '../describe/notation.ts';
import { type BlockColumns, renderBlockRow } from '../dials/block-columns.ts';
import type { Round } from './rules/round.ts';

/** Row count of each dial size, including the label row. */
export const DIAL_ROWS = { compact: 2, boxed: 4, large: 6 };

export type DialSize = keyof typeof DIAL_ROWS;

// biome-ignore format: the digits 1 to 9, side by side
const LARGE_DIGITS = [
  '▄█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█',
  ' █  █▀▀  ▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█',
  '▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀',
];

/** Renders the dials. A click on the top or bottom border rotates a dial, and a click on its digit selects it. */
export function renderDialRows(round: Round, cursor: number, columns: BlockColumns, size: DialSize): Line[] {
  const { dials } = round.state;
  const isStuck = (dial: number): boolean => round.lock.stuckDials.includes(dial);
  const borderSegment = size === 'large' ? '──' : '─';

  const renderBorderRow = (left: string, arrow: string, right: string, rotation: number): Line =>
    renderBlockRow(columns, (dial) => ({
      text: left + borderSegment + (isStuck(dial) ? '─' : arrow) + borderSegment + right,
      style: dial === cursor ? 'strong' : 'dim',
      link: { kind: 'dial', index: dial, rotation },
    }));
  const renderFaceRow = (formatDigit: (digit: number) => string, hasPointers: boolean): Line =>
    renderBlockRow(columns, (dial): Span => {
      const showsPointers = dial === cursor && hasPointers;
      const [left, right] = isStuck(dial) ? '▒▒' : showsPointers ? '▸◂' : '││';
      const style = dial !== cursor ? undefined : size === 'large' ? 'command' : 'selected';
      const rotation = size === 'compact' && dial === cursor ? 1 : 0;
      return {
        text: `${left} ${formatDigit(dials[dial])} ${right}`,
        style,
        link: { kind: 'dial', index: dial, rotation },
      };
    });

  const faceRows =
    size === 'large'
      ? LARGE_DIGITS.map((row, index) =>
          renderFaceRow((digit) => row.slice(4 * digit - 4, 4 * digit - 1), index === 1),
        )
      : [renderFaceRow(String, true)];
  const labelRow = renderBlockRow(columns, (dial) =>
    createSpan(dial === cursor ? 'strong' : 'dim', formatDialLabel(round, dial, columns)),
  );
  return size === 'compact'
    ? [...faceRows, labelRow]
    : [renderBorderRow('╭', '▴', '╮', 1), ...faceRows, renderBorderRow('╰', '▾', '╯', -1), labelRow];
}

/** Formats the label of `dial`. Dials paired by a hint get the same letter suffix. */
function formatDialLabel(
  { revealedConstraints, lock }: Round,
  dial: number,
  { columnWidth }: BlockColumns,
): string {
  if (lock.stuckDials.includes(dial) && columnWidth >= 9) return `${formatDigitName(dial)} stuck`;
  const pushIndexes = [...new Set(revealedConstraints.map(({ earlierDigit }) => earlierDigit))];
  const constraint = findConstraint(revealedConstraints, dial);
  const letter = constraint
    ? String.fromCharCode(65 + (pushIndexes.indexOf(constraint.earlierDigit) % 26))
    : '';
  return formatDigitName(dial) + (columnWidth > 5 && letter ? ' ' : '') + letter;
}
