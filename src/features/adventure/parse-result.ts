import type { WorldState } from '../../world/world-state.ts';

/** Context in which a phrase is parsed. Apart from `state`, it contains only what the player has seen or typed. */
export interface ParseContext {
  readonly state: WorldState;
  /** The most recently named object, to which "it" refers. */
  readonly referent?: string;
  /** Returns the address of the room that the player occupied before the current one. */
  findPreviousRoom(): number | undefined;
  /** Returns the titles of the visited rooms. */
  listVisitedTitles(): readonly string[];
}

/** Native game commands, executed as one undo step. */
export interface CommandSequence {
  readonly kind: 'commands';
  readonly commands: readonly string[];
  /** The object to which "it" refers afterwards. */
  readonly referent?: string;
}

export interface Interpretation {
  readonly label: string;
  readonly result: CommandSequence;
}

/** Result of parsing a phrase. Its text fields use the markup of `parseInlineMarkup`. */
export type ParseResult =
  | CommandSequence
  | {
      readonly kind: 'ambiguous';
      readonly question: string;
      readonly interpretations: readonly Interpretation[];
    }
  /** Navigation to a room on the map. */
  | { readonly kind: 'navigation'; readonly destination: string }
  /** A message from the client. It consumes no turn. */
  | { readonly kind: 'message'; readonly text: string }
  /** An unrecognised phrase. `command` is still sent, so that the game prints its own error message. */
  | { readonly kind: 'unknown'; readonly command: string; readonly suggestion?: string };

export function createCommandResult(text: string, referent?: string): CommandSequence {
  return { kind: 'commands', commands: [text], referent };
}

export function createMessageResult(text: string): ParseResult {
  return { kind: 'message', text };
}

/** Returns the commands for a single label, an `ambiguous` result for several `labels`, or undefined for none. */
export function createChoiceResult(
  labels: readonly string[],
  toCommands: (label: string) => CommandSequence,
  question = 'Which do you mean?',
): ParseResult | undefined {
  const interpretations = labels.map((label) => ({ label, result: toCommands(label) }));
  return interpretations.length > 1
    ? { kind: 'ambiguous', question, interpretations }
    : interpretations[0]?.result;
}
