// Game properties that the parser needs and the records do not contain. Each is probed by running a command on a cloned
// VM.

import { EXITS_HEADING_PATTERN, LIST_LINE_PATTERN, TITLE_LINE_PATTERN } from '../../world/format.ts';
import type { WorldState } from '../../world/world-state.ts';

const UNKNOWN_WORD = 'qzqzq';

/**
 * Whether the game recognises `word`: true if the output of `formatCommand(word)` differs from that of
 * `formatCommand(UNKNOWN_WORD)`.
 */
export function isWordRecognized(
  state: WorldState,
  word: string,
  formatCommand: (word: string) => string,
): boolean {
  const errorOutput = state
    .simulateCommand(formatCommand(UNKNOWN_WORD))
    .output.replaceAll(UNKNOWN_WORD, () => word);
  return state.simulateCommand(formatCommand(word)).output !== errorOutput;
}

/** Returns the room description that `look` currently prints, which is incomplete in the dark. */
export function getVisibleDescription(state: WorldState): string {
  const isDescriptionLine = (text: string): boolean =>
    ![TITLE_LINE_PATTERN, LIST_LINE_PATTERN, EXITS_HEADING_PATTERN].some((pattern) => pattern.test(text));
  return state.simulateCommand('look').output.split('\n').filter(isDescriptionLine).join('\n');
}

/** Whether using `tool` replaces or moves `target`, as using oil replaces an empty lamp. */
export function doesItemAffect(state: WorldState, tool: string, target: string): boolean {
  const getTargetLocations = ({ items }: WorldState): string =>
    items.flatMap(({ name, location }) => (name === target ? location : [])).join();
  return (
    tool !== target &&
    getTargetLocations(state.simulateCommand(`use ${tool}`).state) !== getTargetLocations(state)
  );
}

/** Whether the description of `item` lists `contents`. "full of lamp oil" matches "oil" but not "lamp". */
export function hasContents(state: WorldState, item: string, contents: string): boolean {
  const match = /\b(?:full of|filled with|holds|contains)( [^.,;!\n]+)/.exec(
    state.simulateCommand(`look ${item}`).output,
  );
  return match?.[1].toLowerCase().endsWith(` ${contents}`) ?? false;
}
