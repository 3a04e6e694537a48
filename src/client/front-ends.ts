import type { FrontEnd } from '../features/feature-context.ts';
import { APP_KEYS, PROMPT_KEYS, TRANSCRIPT_KEYS } from '../features/global-keys.ts';

export const SCREEN: FrontEnd = {
  hasScreen: true,
  hasClipboard: true,
  isRealTime: true,
  isInteractive: true,
  keyTables: [PROMPT_KEYS, TRANSCRIPT_KEYS, APP_KEYS],
  interruptKey: 'Esc',
  turnBudget: Infinity,
  maxColumns: 77,
  minTextColumns: 44,
};

const LINE_MODE_CAPABILITIES = { hasScreen: false, hasClipboard: false, isRealTime: false, keyTables: [] };

/** Line mode on a terminal. Diagrams fit 80 columns including the margin, because a wrapped map is unreadable. */
export const PLAIN: FrontEnd = {
  ...SCREEN,
  ...LINE_MODE_CAPABILITIES,
  interruptKey: 'Ctrl-C',
  minTextColumns: 77,
};

/**
 * Line mode on a pipe. An infinite loop cannot be interrupted, so turns have an instruction limit. A full game executes
 * about a million.
 */
export const PIPED: FrontEnd = {
  ...LINE_MODE_CAPABILITIES,
  isInteractive: false,
  turnBudget: 2_000_000_000,
  maxColumns: Infinity,
  minTextColumns: Infinity,
};

/**
 * Executes lines without output while the user waits. The instruction limit ends an infinite loop in about a second.
 */
export const DRY_RUN: FrontEnd = { ...PIPED, turnBudget: 200_000_000 };
