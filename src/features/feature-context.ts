// The services that the client provides to features.

import type { KeyTable } from '../common/key-table.ts';
import type { Task } from '../common/task.ts';
import type { Line } from '../common/text.ts';
import type { AnnotatedSource } from '../game/annotated-source.ts';
import type { Game } from '../game/game.ts';
import type { TranscriptEntry } from '../game/transcript.ts';
import type { GameFile } from '../storage/game-file.ts';
import type { Settings } from '../storage/settings.ts';
import type { CommandOutput, CommandResult } from './command.ts';
import type { Tab } from './feature.ts';
import type { Registry } from './registry.ts';

/**
 * Capabilities of the full-screen UI, line mode or a pipe. Features test these properties, never the type of front end.
 */
export interface FrontEnd {
  /** Whether panes and menus are displayed. For output, use `showView` or `renderTextFallback` instead. */
  readonly hasScreen: boolean;
  /** Whether `copyToClipboard` has an effect. */
  readonly hasClipboard: boolean;
  /** Whether the display updates between inputs, as clocks and animations require. */
  readonly isRealTime: boolean;
  /** Whether a user can answer questions. If so, the game is autosaved; if not, a run must be reproducible. */
  readonly isInteractive: boolean;
  /** Whether the output may go to a screen reader, which reads box-drawing characters aloud. */
  readonly prefersWords?: boolean;
  /** The key bindings that apply in every tab. Empty if the front end reads whole lines. */
  readonly keyTables: readonly KeyTable[];
  /** The key that interrupts a task. Undefined for a non-interactive front end. */
  readonly interruptKey?: string;
  /** Instruction limit for one turn. */
  readonly turnBudget: number;
  /** Maximum width of a printed diagram. */
  readonly maxColumns: number;
  /** Width of a printed line that does not wrap on an 80-column terminal, even beside the panes. */
  readonly minTextColumns: number;
}

/** One possible answer to a question. */
export interface Choice {
  readonly label: string;
  readonly detail?: string;
  onSelect(): CommandResult;
}

/** Options for starting a game. By default it resumes from its autosave. */
export interface StartOptions {
  readonly isNew?: boolean;
  /** Whether to stop before the first instruction. */
  readonly isStopped?: boolean;
  /** Whether `openGame` may close a game that could not be saved. By default it throws a `UserError`. */
  readonly discardsUnsavedPlay?: boolean;
  /** The previous version of an edited source file. Its debug metadata is migrated before the program runs. */
  readonly previousSource?: AnnotatedSource;
}

/** Content that the full screen displays in a view, and that line mode prints. */
export interface ViewRequest {
  readonly tabId: string;
  /** Called only on the full screen, after the tab is shown. */
  onShow?(): void;
  /** Called only in line mode. */
  renderText(): readonly Line[];
}

export interface FeatureContext {
  readonly frontEnd: FrontEnd;
  readonly settings: Settings;
  readonly registry: Registry;
  /** The active tab. */
  readonly tab: Tab;
  readonly hasQuit: boolean;
  showTab(tabId: string): void;
  /** Shows the view on the full screen and returns no lines. In line mode, returns the view as text. */
  showView(request: ViewRequest): readonly Line[];
  /** Returns the lines that replace a visible pane or menu in line mode. On the full screen, returns none. */
  renderTextFallback(renderText: () => readonly Line[]): readonly Line[];
  /** Appends `entry` to the active tab's transcript. */
  appendEntry(entry: TranscriptEntry): void;
  printLines(lines: CommandOutput): void;
  /** Sets a pending question that the next input line may answer, and returns the lines that display it. */
  askQuestion(text: string, choices: readonly Choice[]): Line[];
  /** Executes `line` as if it had been typed. */
  executeLine(line: string): Task<void>;
  /** Runs the command `name` without echoing an input line. */
  runCommand(name: string, argument?: string): Task<void>;
  /** Queues a task after the running one, for key handlers and timers. The returned promise never rejects. */
  enqueueTask(createTask: () => Task<unknown>): Promise<void>;
  /** Closes the current game and opens `file`, with new feature instances. */
  openGame(file: GameFile, options?: StartOptions): Task<void>;
  /** Creates a second client on a new game, which executes lines without displaying or saving anything. */
  createDryRunClient(): Task<{ readonly game: Game; executeLine(line: string): Task<void> }>;
  /** Copies `text` to the terminal's clipboard. */
  copyToClipboard(text: string): void;
  /** Requests a redraw after a state change outside a task. */
  requestRedraw(): void;
  quit(): void;
}

/** Whether output may contain drawings. If not, it describes their content in words. */
export function allowsDrawings({ frontEnd, settings }: FeatureContext): boolean {
  return !frontEnd.prefersWords || settings.values.drawings;
}
