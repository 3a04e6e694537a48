import type { KeyHint } from '../../../common/key-table.ts';
import type { Link } from '../../../common/link.ts';
import { findKeyHandler } from '../../../tui/key-handlers.ts';
import type { Key } from '../../../tui/terminal/keys.ts';
import type { CommandResult } from '../../command.ts';
import type { Dials } from '../dials/dials.ts';
import { DIAL_KEYS } from '../keys.ts';

/** Handler for a key or click. It is queued like an input line, so rapid key presses run in order. */
export type Action = () => CommandResult;

/** The input handling of one mode: the arcade or the workbench. */
export interface Controls {
  readonly keyHints: readonly KeyHint[];
  findKeyAction(key: Key): Action | undefined;
  findLinkAction(link: Link): Action | undefined;
}

export function findDialKeyAction(key: Key, dials: Dials): Action | undefined {
  return findKeyHandler(
    DIAL_KEYS,
    {
      pick: (offset) => dials.moveCursor(offset),
      pickEnd: (index) => dials.moveCursor(index - dials.cursor),
      rotate: (offset) => dials.rotate(offset),
      typeDigit: (digit) => dials.typeDigit(digit),
    },
    key,
  );
}

export function findDialLinkAction(link: Link, dials: Dials): Action | undefined {
  if (link.kind !== 'dial') return undefined;
  return () => {
    dials.moveCursor(link.index - dials.cursor);
    if (link.rotation !== 0) dials.rotate(link.rotation);
  };
}
