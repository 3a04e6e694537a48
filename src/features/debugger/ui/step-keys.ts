// In the middle of a turn, single-letter keys execute immediately, but the letter may also start a gdb command: `c` and
// Enter, `next`, `b 100`. The letter is therefore buffered in `pendingInput`. Keys that complete the same command are
// discarded. If the keys spell another command, the step is reverted and `typedText` is inserted at the prompt.

import { mapValues } from 'es-toolkit';
import type { HistoryEntry } from '../../../game/history-entry.ts';
import type { PromptHandle } from '../../../tui/contexts.ts';
import type { KeyHandlers } from '../../../tui/key-handlers.ts';
import type { Key } from '../../../tui/terminal/keys.ts';
import { resolveCommandResult } from '../../command.ts';
import { listAllGdbSpellings, listGdbSpellings } from '../gdb/commands.ts';
import { STEP_KEYS } from '../keys.ts';
import type { DebugSession } from '../session.ts';

/** Matches the start of an argument, as in `b 100`, `s 10` or `next 5`. */
const ARGUMENT_PREFIX_PATTERN = /^(b |[a-z] \d|[a-z]{2,} )$/;

/** The text typed since a single-letter command ran, and a callback that reverts that command. */
interface PendingInput {
  typedText: string;
  readonly command: string;
  revertStep?: () => void;
  /** The current history entry after the command; undefined until it completes. */
  resultEntry?: HistoryEntry;
}

export class StepKeyController {
  private pendingInput?: PendingInput;

  constructor(private readonly session: DebugSession) {}

  /** Returns the handlers of the single-letter commands, which are enabled only in the middle of a turn. */
  getHandlers(): KeyHandlers<typeof STEP_KEYS> {
    const { isMidTurn, game } = this.session;
    return mapValues(STEP_KEYS.bindings, ({ keys }, command) => {
      // With no instruction to step back over, `b` is ordinary text input.
      const isEnabled =
        isMidTurn && (command !== 'back' || Boolean(game.history.currentEntry.replay?.stepCount));
      return isEnabled && (() => this.runStepCommand({ typedText: keys[0], command }));
    });
  }

  /**
   * Handles `key` if it continues the text that a single-letter command started. Returns whether `key` was consumed.
   */
  handleContinuationKey(key: Key, prompt: PromptHandle): boolean {
    const pendingInput = this.consumePendingInput();
    if (!pendingInput) return false;
    if (prompt.text !== '') {
      this.handleKeyAfterTurn(pendingInput, key, prompt);
      return false;
    }
    if (key.name === 'return') return true;
    if (!key.text) return false;
    pendingInput.typedText += key.text;
    const { typedText, command } = pendingInput;
    const isPrefix = (spelling: string): boolean => spelling.startsWith(typedText);
    const isSameCommand = listGdbSpellings(command).some(isPrefix);
    const isOtherCommand =
      !isSameCommand && (ARGUMENT_PREFIX_PATTERN.test(typedText) || listAllGdbSpellings().some(isPrefix));
    if (isOtherCommand && this.session.isMidTurn) {
      this.revertStepToPrompt(pendingInput, prompt);
      return true;
    }
    // After a step, Space toggles a breakpoint. If a digit follows, as in `s 10`, the toggle is reverted too.
    if (isSameCommand || isOtherCommand || /^[a-z] $/.test(typedText)) this.pendingInput = pendingInput;
    return isSameCommand;
  }

  /**
   * If the step ended the turn, the next keys may be a game command: `c`, then `look`. So the step is reverted only at
   * the end of a whole gdb command, such as `clear`.
   */
  private handleKeyAfterTurn(pendingInput: PendingInput, { name, text }: Key, prompt: PromptHandle): void {
    const { typedText } = pendingInput;
    if (name !== 'return' && text !== ' ') {
      if (!text) return;
      pendingInput.typedText += text;
      this.pendingInput = pendingInput;
    } else if (typedText.length > 2 && listAllGdbSpellings().includes(typedText)) {
      prompt.handleKey({ name: 'u', ctrl: true });
      this.revertStepToPrompt(pendingInput, prompt);
    }
  }

  private revertStepToPrompt(pendingInput: PendingInput, prompt: PromptHandle): void {
    this.session.context.enqueueTask(() => resolveCommandResult(pendingInput.revertStep?.()));
    prompt.insert(pendingInput.typedText);
  }

  /**
   * Clears and returns `pendingInput`. It is discarded if the user has selected a row, or the current history entry has
   * changed since the command.
   */
  private consumePendingInput(): PendingInput | undefined {
    const { session, pendingInput } = this;
    const { currentEntry } = session.game.history;
    this.pendingInput = undefined;
    return !session.hasSelection && (pendingInput?.resultEntry ?? currentEntry) === currentEntry
      ? pendingInput
      : undefined;
  }

  private runStepCommand(pendingInput: PendingInput): void {
    const { session } = this;
    this.pendingInput = pendingInput;
    session.context.enqueueTask(function* () {
      pendingInput.revertStep = session.createRestorePoint();
      try {
        yield* session.context.runCommand(pendingInput.command);
      } finally {
        pendingInput.resultEntry = session.game.history.currentEntry;
      }
    });
  }
}
