import type { WorldState } from '../../world/world-state.ts';
import { findExitByName } from './movement-phrases.ts';

/** Each pattern must match the whole input. Its replacement is the client command, without the slash. */
const SLASHLESS_COMMANDS: readonly (readonly [pattern: RegExp, replacement: string])[] = [
  [/^(?:(?:undo|redo)(?:\s+\d+)?|(?:save|load)(?:\s.*)?|restart|quit|map|clues|codes|saves)$/i, '$&'],
  [/^hint(?:\s+(?:\d+|answer|list))?$/i, '$&'],
  [/^solve(?:\s+the)?((?:\s+\w+)?(?:\s+show)?)$/i, 'solve$1'],
  [/^restore(\s.*)?$/i, 'load$1'],
  [/^where\s+(?:is|are)\s+(?:(?:the|my)\s+)?(.+?)\??$/i, 'where $1'],
  // Without a file name, `script` and `transcript` match a phrase rule that explains how to export the transcript.
  [/^script\s+(?!(?:on|off)$).+$/i, '$&'],
  [/^transcript\s+(?!(?:on|off)$).+$/i, 'export $&'],
];

/** Returns the client command that `text` names without its slash. An exit with the same name takes precedence. */
export function parseSlashlessCommand(text: string, state: WorldState): string | undefined {
  const rule = SLASHLESS_COMMANDS.find(([pattern]) => pattern.test(text));
  return rule && findExitByName(text.toLowerCase(), state) === undefined ? text.replace(...rule) : undefined;
}
