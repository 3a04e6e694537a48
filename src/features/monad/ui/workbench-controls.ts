import { createCommandHints, listKeyHints } from '../../../common/key-table.ts';
import { findKeyHandler, type KeyHandlers } from '../../../tui/key-handlers.ts';
import type { CommandResult } from '../../command.ts';
import type { FeatureContext } from '../../feature-context.ts';
import { DIAL_KEYS, WORKBENCH_KEYS } from '../keys.ts';
import type { Workbench } from '../workbench/workbench.ts';
import { type Controls, findDialKeyAction, findDialLinkAction } from './controls.ts';

export function createWorkbenchControls(workbench: Workbench, context: FeatureContext): Controls {
  const { dials } = workbench;
  const handlers: KeyHandlers<typeof WORKBENCH_KEYS, CommandResult> = {
    check() {
      dials.requireCompleteNumber();
      dials.finishTyping();
      return workbench.checkDials();
    },
    // Executed as an input line, so that a long hint opens at its first line like any other output.
    showHint: () => context.executeLine('/hint'),
    step: (offset) => workbench.step(offset),
  };
  return {
    keyHints: [
      ...listKeyHints(DIAL_KEYS),
      ...listKeyHints(WORKBENCH_KEYS),
      ...createCommandHints('/help', '/arcade'),
    ],
    findKeyAction: (key) => findKeyHandler(WORKBENCH_KEYS, handlers, key) ?? findDialKeyAction(key, dials),
    findLinkAction: (link) => findDialLinkAction(link, dials),
  };
}
