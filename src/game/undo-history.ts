import { InterruptedError, type Task } from '../common/task.ts';
import { Machine } from '../vm/machine.ts';
import { restoreSnapshot, takeSnapshot } from '../vm/snapshot.ts';
import type { StopReason } from '../vm/stop.ts';
import { WorldState } from '../world/world-state.ts';
import {
  countEntriesWithinLimit,
  estimateEntryWords,
  type HistoryEntry,
  listRedoBranches,
  takeLastEntries,
} from './history-entry.ts';
import { NO_MILESTONES } from './milestones.ts';
import { PlayerRecord } from './player-record.ts';

/** History size limit. A normal turn retains about 150 words, so only many loads or heavy memory writes reach it. */
const MAX_HISTORY_WORDS = 32_000_000;

/** Label of the undo step that restarts the game. */
export const RESTART_LABEL = '/restart';

/** Thrown when an undo step is interrupted and rolled back. */
export class StepInterruptedError extends InterruptedError {
  constructor(label: string) {
    super(`Stopped, and undid "${label}". To inspect the interrupted state, \`/redo\` and \`/debug\`.`);
  }
}

/** Called with the branches that are about to be abandoned, and the branch that will be active. */
export type AbandonListener = (
  abandonedBranches: readonly (readonly HistoryEntry[])[],
  activeBranch: readonly HistoryEntry[],
) => void;

/** The undo and redo stacks, with the live machine. */
export class UndoHistory {
  private liveMachine: Machine;
  /** The last element is the current entry. */
  private undoStack: HistoryEntry[];
  private redoStack: HistoryEntry[] = [];
  /** Upper bound on the history's size in words. Undo does not decrease it. */
  private estimatedWords = 0;

  constructor(
    initialEntry: HistoryEntry,
    private readonly onAbandon: AbandonListener,
  ) {
    this.undoStack = [initialEntry];
    this.liveMachine = restoreSnapshot(initialEntry.snapshot);
  }

  /** The live machine. Undo, redo and loading replace the instance, so do not keep a reference across them. */
  get machine(): Machine {
    return this.liveMachine;
  }

  get entries(): readonly HistoryEntry[] {
    return this.undoStack;
  }

  /** The redo stack, with the next entry to redo last. */
  get redoEntries(): readonly HistoryEntry[] {
    return this.redoStack;
  }

  get currentEntry(): HistoryEntry {
    return this.undoStack[this.undoStack.length - 1];
  }

  get playerRecord(): PlayerRecord {
    return this.currentEntry.playerRecord;
  }

  /**
   * A view of the live machine, or undefined if the program is not an adventure. It changes with the machine; clone it
   * for a stable copy.
   */
  get worldState(): WorldState | undefined {
    const { addresses } = this.playerRecord;
    return addresses && new WorldState(this.machine, addresses);
  }

  /** The reason that the machine is stopped. Kind `budget` means that it is paused in mid-turn. */
  get status(): StopReason {
    const { memory, stack, input, pc, isWaiting } = this.machine;
    if (isWaiting) return { kind: 'input' };
    // Copy only the top of the stack: one instruction needs no more, and the stack may have millions of words.
    const probe = new Machine(memory, stack.getView().subarray(-1), input.getView());
    probe.pc = pc;
    return probe.run(1);
  }

  /** Replaces the current entry's snapshot with the live machine's state, and applies `changes`. */
  updateCurrentEntry(changes: Partial<HistoryEntry>): void {
    const { currentEntry } = this;
    this.discardRedoEntries();
    const snapshot = takeSnapshot(this.machine, currentEntry.snapshot);
    this.undoStack[this.undoStack.length - 1] = { ...currentEntry, snapshot, ...changes };
  }

  /** Rewinds within the current undo step: `machine` becomes the live machine, and `changes` are applied to the entry. */
  rewindCurrentEntry(machine: Machine, changes: Partial<HistoryEntry>): void {
    this.liveMachine = machine;
    this.updateCurrentEntry(changes);
  }

  /** Returns a function that restores the current entry, and the live machine to that entry's snapshot. */
  createRestorePoint(): () => void {
    const entry = this.currentEntry;
    return () => this.rewindCurrentEntry(restoreSnapshot(entry.snapshot), entry);
  }

  /** Runs `task` as one undo step. The step is rolled back if `task` throws or is interrupted. */
  *runStep<Result>(label: string, task: Task<Result>, startEntry?: HistoryEntry): Task<Result> {
    const { redoStack } = this;
    this.beginStep(label, startEntry);
    try {
      return yield* task;
    } catch (error) {
      this.undo(1);
      // An interrupted step stays on the redo stack, so that its state can be inspected in the debugger.
      if (error instanceof InterruptedError) throw new StepInterruptedError(label);
      this.redoStack = redoStack;
      throw error;
    }
  }

  /** Begins an undo step from `startEntry`, or from the current entry if it is omitted. */
  beginStep(label: string, startEntry?: HistoryEntry): void {
    if (startEntry) this.onAbandon(listRedoBranches(this.undoStack, this.redoStack), [startEntry]);
    else this.discardRedoEntries();
    this.estimatedWords += estimateEntryWords(this.currentEntry, this.undoStack.at(-2));
    if (this.estimatedWords > MAX_HISTORY_WORDS) {
      this.estimatedWords = MAX_HISTORY_WORDS / 2;
      this.undoStack = takeLastEntries(
        this.undoStack,
        countEntriesWithinLimit(this.undoStack, this.estimatedWords),
      );
    }

    const entry = {
      ...(startEntry ?? { ...this.currentEntry, commands: [], isOrigin: false, replay: undefined }),
      label,
    };
    const hasSnapshotChanged = entry.snapshot !== this.currentEntry.snapshot;
    this.undoStack.push(entry);
    this.redoStack = [];
    if (hasSnapshotChanged) this.liveMachine = restoreSnapshot(entry.snapshot);
  }

  /** Replaces the undo and redo stacks. */
  reset(entries: readonly HistoryEntry[], redoEntries: readonly HistoryEntry[] = []): void {
    this.undoStack = [...entries];
    this.redoStack = [...redoEntries];
    this.liveMachine = restoreSnapshot(this.currentEntry.snapshot);
  }

  /** Undoes up to `stepCount` steps. Returns the undone entries, newest first. */
  undo(stepCount: number): HistoryEntry[] {
    const undoneEntries = this.undoStack.splice(Math.max(1, this.undoStack.length - stepCount)).reverse();
    this.redoStack = this.redoStack.concat(undoneEntries);
    this.mergePlayerRecords(undoneEntries);
    this.liveMachine = restoreSnapshot(this.currentEntry.snapshot);
    return undoneEntries;
  }

  /** Redoes up to `stepCount` steps. Returns the redone entries, oldest first. */
  redo(stepCount: number): HistoryEntry[] {
    const redoneEntries = this.redoStack.splice(Math.max(0, this.redoStack.length - stepCount)).reverse();
    const previousEntry = this.currentEntry;
    for (const entry of redoneEntries) this.undoStack.push(entry);
    // A restart has an empty player record, even when it is redone.
    if (!redoneEntries.some(({ label }) => label === RESTART_LABEL)) this.mergePlayerRecords([previousEntry]);
    this.liveMachine = restoreSnapshot(this.currentEntry.snapshot);
    return redoneEntries;
  }

  /**
   * Merges the player records of `sourceEntries` into the current one. Each load or restart creates a separate record.
   */
  private mergePlayerRecords(sourceEntries: readonly HistoryEntry[]): void {
    for (const playerRecord of new Set(sourceEntries.map((entry) => entry.playerRecord)))
      this.playerRecord.mergeFrom(playerRecord);
  }

  private discardRedoEntries(): void {
    if (this.redoStack.length > 0)
      this.onAbandon(listRedoBranches(this.undoStack, this.redoStack), this.undoStack);
    this.redoStack = [];
  }
}

/** Creates the history entry for `image` before its first instruction. */
export function createInitialEntry(image: Uint16Array): HistoryEntry {
  const snapshot = takeSnapshot(new Machine(image));
  return {
    snapshot,
    playerRecord: new PlayerRecord(image),
    turn: 0,
    milestones: NO_MILESTONES,
    label: '',
    commands: [],
    isOrigin: true,
    unfinished: '',
  };
}
