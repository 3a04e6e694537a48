import { EventEmitter } from 'node:events';
import type { Task } from '../common/task.ts';
import type { Line } from '../common/text.ts';
import { DebugMetadata } from '../debugger/debug-metadata.ts';
import type { Pause } from '../debugger/debug-runner.ts';
import { Slots } from '../storage/slots.ts';
import type { StopReason } from '../vm/stop.ts';
import type { Move } from './history-entry.ts';
import type { ProgramFile } from './program-file.ts';
import { Annotations } from './saving/annotations.ts';
import { Autosave } from './saving/autosave.ts';
import { BackupManager } from './saving/backup-manager.ts';
import { SlotSummaries } from './saving/slot-summaries.ts';
import type { TranscriptEntry } from './transcript.ts';
import { createInitialEntry, UndoHistory } from './undo-history.ts';

export interface GameOptions {
  readonly savesDirectory: string;
  /** Whether autosaves and backups are written. False for piped input, which can be replayed. */
  readonly isAutosaveEnabled: boolean;
  /** Maximum number of instructions in one turn. */
  readonly turnInstructionLimit: number;
}

/** A completed turn. Start-up counts as a turn with no `move`. */
export interface Turn {
  readonly move?: Move;
  readonly output: string;
  readonly stop: StopReason;
}

interface GameEvents {
  entry: [TranscriptEntry];
  turn: [Turn];
  /** Emitted when a breakpoint, watchpoint or step pauses the machine. */
  pause: [Pause];
  /** Emitted when a running turn exceeds `SLOW_TURN_INSTRUCTIONS`. */
  slow: [];
  /** Emitted after each autosave attempt, including one that finds no changes. */
  flush: [];
}

/** One opened program, with its undo history, debug metadata and save slots. `turns.ts` executes its turns. */
export class Game extends EventEmitter<GameEvents> {
  readonly history: UndoHistory;
  readonly debugMetadata = new DebugMetadata();
  readonly annotations: Annotations;
  readonly slots: Slots;
  readonly slotSummaries: SlotSummaries;
  readonly backups: BackupManager;
  readonly autosave: Autosave;
  /**
   * Returns the recovery instructions, as markup, that follow a death. Set by the feature that can find a winnable
   * state.
   */
  describeRecovery?: () => Task<string | undefined>;
  /** Formats an address or a word for a message. The debugger sets it, to apply the user's radix. */
  formatNumber: (value: number) => string = String;

  constructor(
    readonly file: ProgramFile,
    readonly options: GameOptions,
  ) {
    super();
    this.slots = new Slots(options.savesDirectory, file.id);
    this.history = new UndoHistory(createInitialEntry(file.image), (abandonedBranches, activeBranch) => {
      if (options.isAutosaveEnabled) this.backups.backUpBranches(abandonedBranches, activeBranch);
    });
    this.annotations = new Annotations(this.history, this.debugMetadata);
    this.slotSummaries = new SlotSummaries(this.slots);
    this.backups = new BackupManager(this.slots, this.slotSummaries, this.annotations);
    this.autosave = new Autosave(this, () => this.emit('flush'));
  }

  appendEntry(entry: TranscriptEntry): void {
    this.history.playerRecord.transcript.add(entry);
    this.emit('entry', entry);
  }

  printLines(lines: readonly Line[]): void {
    this.appendEntry({ source: 'client', lines });
  }
}
