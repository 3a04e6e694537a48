import type { Task } from '../../common/task.ts';
import { formatCount } from '../../common/text.ts';
import type { Game, Turn } from '../../game/game.ts';
import { type HistoryEntry, restoreWorldState } from '../../game/history-entry.ts';
import { TELEPORTER } from '../../solvers/teleporter/solve.ts';
import { isIneffectiveTurn } from './ineffective-turns.ts';
import type { ScriptLine } from './lines.ts';
import { TeleporterPatchDetector } from './teleporter-patch.ts';

/** Limit on `teleporterLines`, which bounds the cost of a report. The rest of a game takes about 50 lines. */
const MAX_TELEPORTER_LINES = 500;

/** A line of a script or paste, with the history entry that preceded its execution. */
interface ExecutedLine extends ScriptLine {
  readonly entryBefore: HistoryEntry;
}

/** Tracks the lines of a script or paste, and reports those that had no effect. */
export class ScriptMonitor {
  private currentLine?: ExecutedLine;
  private ineffectiveLines: ExecutedLine[] = [];
  /** The lines executed since the teleporter was taken. */
  private teleporterLines: ExecutedLine[] = [];

  constructor(private readonly game: Game) {}

  /** The number of the line passed to the latest `beginLine` call, or 0. */
  get lineNumber(): number {
    return this.currentLine?.lineNumber ?? 0;
  }

  beginLine(line: ScriptLine): void {
    const { currentEntry, worldState } = this.game.history;
    this.currentLine = { ...line, entryBefore: currentEntry };
    if (!worldState?.hasItem(TELEPORTER)) this.teleporterLines = [];
    else if (this.teleporterLines.length < MAX_TELEPORTER_LINES) this.teleporterLines.push(this.currentLine);
  }

  recordTurn(turn: Turn): void {
    const { worldState, currentEntry } = this.game.history;
    const hasNewMilestone = currentEntry.milestones !== this.currentLine?.entryBefore.milestones;
    if (worldState && !hasNewMilestone && isIneffectiveTurn(turn, worldState)) this.markLineIneffective();
  }

  markLineIneffective(): void {
    if (this.currentLine && this.ineffectiveLines.at(-1) !== this.currentLine)
      this.ineffectiveLines.push(this.currentLine);
  }

  /** Removes the lines that satisfy `predicate` from the report. */
  unmarkLines(predicate: (line: ScriptLine) => boolean): void {
    this.ineffectiveLines = this.ineffectiveLines.filter((line) => !predicate(line));
  }

  get hasIneffectiveLines(): boolean {
    return this.ineffectiveLines.length > 0;
  }

  /** Returns the executed lines, starting at the first that required a solved teleporter. Empty if no line did. */
  *findBlockedLines(): Task<ExecutedLine[]> {
    const { teleporterLines: lines } = this;
    if (!this.hasIneffectiveLines || !this.game.history.worldState?.hasItem(TELEPORTER)) return [];
    const detector = new TeleporterPatchDetector();
    for (const [index, { entryBefore }] of lines.entries()) {
      yield { label: 'Checking the script' };
      const state = restoreWorldState(entryBefore);
      if (state?.machine.clone().run(1).kind !== 'input') continue;
      if (yield* detector.requiresPatch(state, lines, index)) return lines.slice(index);
    }
    return [];
  }

  /** Returns the number of undo steps back to just before `line`, or 0 if that entry is not in the history. */
  countUndoSteps({ entryBefore }: ExecutedLine): number {
    const { entries } = this.game.history;
    const index = entries.lastIndexOf(entryBefore);
    return index < 0 ? 0 : entries.length - 1 - index;
  }

  /** Returns paragraphs of inline markup. `blockedLine` is the first result of `findBlockedLines`. */
  formatReport(canUndo: boolean, blockedLine?: ExecutedLine): string[] {
    const [firstLine] = this.ineffectiveLines;
    if (!firstLine) return [];
    const { hasWon } = this.game.history.currentEntry.milestones;
    const undoStepCount = canUndo && !hasWon ? this.countUndoSteps(blockedLine ?? firstLine) : 0;
    const undoSuggestion =
      undoStepCount > 0 ? ` \`/undo ${undoStepCount}\` goes back to just before that line.` : '';
    const summary =
      this.ineffectiveLines.length === 1
        ? `Line ${firstLine.lineNumber} was not recognised.`
        : `${formatCount(this.ineffectiveLines.length, 'command')} were not recognised, starting at line ${firstLine.lineNumber}.`;
    if (!blockedLine) return [summary + undoSuggestion];
    return [
      summary,
      `${describePatchAssumption(blockedLine)}${undoSuggestion} \`/solve teleporter\` or \`/script --solve FILE\` applies the patch.`,
    ];
  }
}

export function describePatchAssumption({ lineNumber }: ScriptLine): string {
  return `Line ${lineNumber} assumes a VM that patches the teleporter.`;
}
