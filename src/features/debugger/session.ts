import type { Line } from '../../common/text.ts';
import { AnalysisCache } from '../../debugger/analysis/analysis-cache.ts';
import type { ExpressionNotation } from '../../debugger/expression/format.ts';
import type { Expression } from '../../debugger/expression/syntax.ts';
import { LabelResolver } from '../../debugger/labels.ts';
import { type Annotations, Listing } from '../../debugger/listing/listing.ts';
import { DECIMAL, HEXADECIMAL, type Radix } from '../../debugger/radix.ts';
import { Replayer } from '../../debugger/replayer.ts';
import type { Game } from '../../game/game.ts';
import type { HistoryEntry } from '../../game/history-entry.ts';
import { formatOperand, MAX_VALUE } from '../../vm/words.ts';
import type { FeatureContext } from '../feature-context.ts';
import type { FormatLetter } from './value-formats.ts';

const MAX_PARTIAL_LINE_LENGTH = 2000;

/** An expression that is shown at every pause. */
export interface Display {
  readonly id: number;
  readonly expression: Expression;
  readonly format?: FormatLetter;
}

interface CodePosition {
  readonly address: number;
  /** The `key` of a `CodeLine`, since several lines of source or decompiled code can have one address. */
  readonly lineKey?: string;
}

/** Debugger state for one game that, unlike `DebugMetadata`, is not saved. */
export class DebugSession {
  readonly labels: LabelResolver;
  readonly replayer = new Replayer();
  readonly displays: Display[] = [];
  lastDisplayId = 0;
  /** The command that Enter repeats. It is cleared when the turn ends. */
  lastStep?: { readonly name: string; readonly argument: string };
  /** The `partialOutputLine` at the last pause, which is not printed again while it stays the same. */
  reportedOutputLine = '';
  /** The defaults for gdb's next `x`. */
  lastExamination?: { readonly format: string; readonly count: number; readonly nextAddress: number };
  isDecompiledCodeShown = false;
  /** Start address of the Memory pane, set by `/peek`, a watchpoint or scrolling. */
  memoryFocus?: number;
  /** Memory and registers before the last state change, used to highlight changed words. */
  previousMemory: Uint16Array;
  private readonly analysisCache = new AnalysisCache();
  private lastObservedState: { readonly entry: HistoryEntry; readonly memory: Uint16Array };
  private selection?: { readonly entry: HistoryEntry; readonly navigationStack: readonly CodePosition[] };

  constructor(
    readonly game: Game,
    readonly context: FeatureContext,
  ) {
    this.labels = new LabelResolver(game.debugMetadata, game.file.source?.map);
    this.previousMemory = game.history.machine.memory.slice();
    this.lastObservedState = { entry: game.history.currentEntry, memory: this.previousMemory };
  }

  /** Returns the result of `renderText`, or no lines while the debugger's panes show the same content. */
  renderPaneFallback(renderText: () => readonly Line[]): readonly Line[] {
    return this.context.tab.id === 'debugger' ? this.context.renderTextFallback(renderText) : renderText();
  }

  /** Whether the machine has stopped in the middle of a turn. */
  get isMidTurn(): boolean {
    return this.game.history.status.kind === 'budget';
  }

  /** Creates a listing of live memory. The first call runs the analysis, so ordinary turns must not call this. */
  createListing(freshness: 'exact' | 'recent' = 'exact'): Listing {
    const { history, debugMetadata } = this.game;
    const { machine } = history;
    const annotations: Annotations = {
      labels: this.labels,
      comments: debugMetadata.comments,
      radix: this.radix,
      rowStartAddresses: [machine.pc, ...debugMetadata.breakpoints.keys()],
    };
    return new Listing(
      this.analysisCache[freshness === 'exact' ? 'getExact' : 'getRecent'](machine),
      machine.memory,
      annotations,
    );
  }

  /**
   * The turn's output after the last newline. The transcript receives only complete lines, so it does not contain this
   * text yet.
   */
  get partialOutputLine(): string {
    const { unfinished } = this.game.history.currentEntry;
    return unfinished.slice(unfinished.lastIndexOf('\n') + 1).slice(-MAX_PARTIAL_LINE_LENGTH);
  }

  get radix(): Radix {
    return this.context.settings.values.hex ? HEXADECIMAL : DECIMAL;
  }

  get notation(): ExpressionNotation {
    return { getLabel: (address) => this.labels.getLabel(address), formatNumber: this.radix.format };
  }

  /** Formats `address` as `r7`, `100` or `100 (room)`. */
  formatAddress(address: number): string {
    const label = this.labels.getLabel(address);
    return formatOperand(address, this.radix.format) + (label ? ` (${label})` : '');
  }

  /**
   * The positions that `navigateBack` returns to, followed by the selected position. Empty once the current history
   * entry changes.
   */
  private get navigationStack(): readonly CodePosition[] {
    return this.selection?.entry === this.game.history.currentEntry ? this.selection.navigationStack : [];
  }

  private set navigationStack(navigationStack: readonly CodePosition[]) {
    this.selection = { entry: this.game.history.currentEntry, navigationStack };
  }

  /** Whether the user has selected a row since the machine last ran. If not, the row at pc is selected. */
  get hasSelection(): boolean {
    return this.navigationStack.length > 0;
  }

  get selectedAddress(): number {
    return this.navigationStack.at(-1)?.address ?? Math.min(this.game.history.machine.pc, MAX_VALUE);
  }

  get selectedLineKey(): string | undefined {
    return this.navigationStack.at(-1)?.lineKey;
  }

  get isSelectionAtPc(): boolean {
    return this.selectedAddress === this.game.history.machine.pc;
  }

  select(address: number, lineKey: string): void {
    this.navigationStack = [...this.navigationStack.slice(0, -1), { address, lineKey }];
  }

  /** Selects `address`, and keeps the previous selection on `navigationStack`. */
  navigateTo(address: number): void {
    const previousPosition = { address: this.selectedAddress, lineKey: this.selectedLineKey };
    if (address !== previousPosition.address)
      this.navigationStack = [...this.navigationStack.slice(0, -1), previousPosition, { address }];
  }

  /** Pops `navigationStack`. When it is empty, the selection returns to pc. */
  navigateBack(): void {
    this.navigationStack = this.navigationStack.slice(0, -1);
  }

  /** Starts the Memory pane at `address`. */
  focusMemory(address: number): void {
    this.memoryFocus = address;
  }

  trackMemoryChanges(): void {
    const { currentEntry, machine } = this.game.history;
    if (currentEntry === this.lastObservedState.entry) return;
    this.previousMemory = this.lastObservedState.memory;
    this.lastObservedState = { entry: currentEntry, memory: machine.memory.slice() };
  }

  /** Returns a function that restores the machine, the transcript, the breakpoints and the step that Enter repeats. */
  createRestorePoint(): () => void {
    const { lastStep, game } = this;
    const { breakpoints } = game.debugMetadata;
    const restoreHistory = game.history.createRestorePoint();
    const { transcript } = game.history.playerRecord;
    const { endIndex } = transcript;
    const savedBreakpoints = [...breakpoints];
    return () => {
      restoreHistory();
      transcript.truncate(endIndex);
      this.lastStep = lastStep;
      breakpoints.clear();
      for (const [address, condition] of savedBreakpoints) breakpoints.set(address, condition);
    };
  }
}
