// The interfaces that a feature implements. Each feature is a directory whose index.ts creates a `Feature`.
import type { KeyTable } from '../common/key-table.ts';
import type { InterruptedError, Task } from '../common/task.ts';
import type { Line, Span } from '../common/text.ts';
import type { Transcript, TranscriptEntry } from '../game/transcript.ts';
import type { Command, CommandOutput, CommandResult } from './command.ts';

export interface Feature {
  /** The heading of the feature's commands in `/help` and the manual. Several features may share a heading. */
  readonly group: string;
  readonly commands: readonly Command[];
  readonly tab?: Tab;
  /** Names of the feature's side panes, which `/settings` can hide. */
  readonly panes?: readonly string[];
  readonly exports?: readonly Exporter[];
  /** Returns the feature's status spans for the tab bar. Called during rendering, so it must have no side effects. */
  renderStatus?(): readonly Span[];
  /** Like `renderStatus`, for progress in the game. Omitted in a tab that `isSeparateFromGame`. */
  renderGameStatus?(): readonly Span[];
  /** Receives each input `line` before normal dispatch, and may consume it by returning a task. */
  interceptLine?(line: string): Task<CommandOutput> | undefined;
  /** Called for every transcript entry, in any tab. */
  onEntry?(entry: TranscriptEntry): void;
  /** Called when the user switches to the tab `id`. */
  onTabChange?(id: string): void;
  /** Called after each queued task, whether or not it succeeded. */
  onTaskEnd?(): void;
  /** Called when input becomes idle, such as at the end of a paste. A returned callback is queued as a task. */
  onBatchEnd?(): (() => CommandResult) | undefined;
  onQuit?(): void;
}

/** A tab handles the input lines that are not `/commands`. */
export interface Tab {
  readonly id: string;
  readonly title: string;
  /** Name of the command that opens the tab. The tab bar shows it as an alternative to the function key. */
  readonly command: string;
  /** The tab's modes, if it has its own commands. A command is available when its `requiredMode` equals `mode`. */
  readonly modes?: readonly string[];
  readonly mode?: string;
  /** Whether the tab is unrelated to the opened game, so that the tab bar omits the game's name and progress. */
  readonly isSeparateFromGame?: boolean;
  /** Placeholder text for the empty prompt. */
  readonly placeholder: string;
  /** The keys of the tab's views, for `/help keys`. */
  readonly keyTables?: readonly KeyTable[];
  readonly transcript: Transcript;
  handleLine(line: string): CommandResult;
  /** Executes a clicked `link` that is not a `/command`. Unlike an input line, it is always a single command. */
  followLink?(link: string): CommandResult;
  /** Whether `;` is a command separator in `line`. */
  isCompoundLine?(line: string): boolean;
  /** Returns completions for `prefix`, which follows `verb` or, if `verb` is undefined, starts the line. */
  complete?(prefix: string, verb?: string): readonly string[];
  /** Returns the output that replaces the default message when the user interrupts a task. */
  onInterrupt?(error: InterruptedError): CommandOutput;
}

/** Generates the content of a file for `/export`. */
export interface Exporter {
  readonly name: string;
  generate(): string | Task<{ readonly text: string; readonly notices: readonly Line[] }>;
}
