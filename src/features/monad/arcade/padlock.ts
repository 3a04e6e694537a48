// Renders the bolt and the padlock, which are animated when a lock opens.

import { createLine, createSpan, type Line } from '../../../common/text.ts';
import type { Round } from './rules/round.ts';
import { ANIMATION_FRAME_COUNT } from './unlock-animation.ts';

export const PADLOCK_WIDTH = 8;

const CLOSED_PADLOCK_ROWS = ['', ' ╭───╮', ' │   │', '┌┴───┴┐', '│  ●  │', '└─────┘'];
const OPEN_PADLOCK_ROWS = [' ╭───╮', ' │   │', ' │', '┌┴────┐', '│  ✓  │', '└─────┘'];
const FAKE_PADLOCK_ROWS = ['', ' ╭───╮', ' │   │', '┌┴───┴┐', '│  ✗  │', '└─────┘'];

/** Renders the horizontal bar under the stack. It retracts from the centre as `animationFrame` increases. */
export function renderBolt(width: number, animationFrame: number): Line {
  if (animationFrame === 0) return [createSpan('dim', '━'.repeat(width))];
  const halfWidth = Math.round((width / 2) * Math.max(0, 1 - animationFrame / (ANIMATION_FRAME_COUNT / 2)));
  const gapWidth = Math.max(0, width - 2 * halfWidth);
  return [
    createSpan(
      'good',
      ('━'.repeat(halfWidth) + ' '.repeat(gapWidth) + '━'.repeat(halfWidth)).slice(0, width),
    ),
  ];
}

/**
 * Appends the padlock to the right of `body`. The padlock is green if `isAccepted` and z is visible, and a click on it
 * submits the dials.
 */
export function appendPadlock(
  body: readonly Line[],
  round: Round,
  isAccepted: boolean,
  animationFrame: number,
): Line[] {
  const wouldOpen = round.isZVisible && isAccepted;
  const isOpen = !round.isFakeIdentified && (animationFrame > 0 || (wouldOpen && round.isPulled));
  const closedPadlockRows = round.isFakeIdentified
    ? [...FAKE_PADLOCK_ROWS, ' fake!']
    : [...CLOSED_PADLOCK_ROWS, wouldOpen ? ' pull!' : ''];
  const padlockRows = isOpen ? [...OPEN_PADLOCK_ROWS, ''] : closedPadlockRows;
  const style = isOpen || wouldOpen ? 'good' : 'dim';
  return body.map((row, index) =>
    createLine(row, ' ', {
      text: padlockRows[index - body.length + padlockRows.length] ?? '',
      style,
      link: { kind: 'padlock' },
    }),
  );
}
