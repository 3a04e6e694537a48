import { resolve } from 'node:path';
import { truncate } from 'es-toolkit/compat';
import type { Task } from '../../common/task.ts';
import { createLine, formatCount, type Line, parseInlineMarkup } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { Game } from '../../game/game.ts';
import type { WorldState } from '../../world/world-state.ts';
import { parseGameCommands, stripComment } from '../adventure/line-analysis.ts';
import { parseSlashlessCommand } from '../adventure/slashless-commands.ts';
import { type CommandResult, isClientCommand, splitFirstWord } from '../command.ts';
import type { FeatureContext } from '../feature-context.ts';
import type { ScriptLine } from './lines.ts';
import { readScript } from './script-file.ts';
import { describePatchAssumption, ScriptMonitor } from './script-monitor.ts';
import { isTeleporterUse, TeleporterPatchDetector } from './teleporter-patch.ts';

const MAX_SCRIPT_DEPTH = 16;
const MAX_LISTED_LINES = 5;
const MAX_LISTED_LINE_LENGTH = 30;

/** How a line that requires a solved teleporter is handled. `solve` also skips the commands of other VMs. */
type TeleporterMode = 'solve' | 'ask' | 'literal';

/** One execution of a script or paste, which a question may suspend. */
interface ScriptRun {
  /** The file's path, or "the paste". */
  readonly name: string;
  readonly lines: readonly ScriptLine[];
  readonly monitor: ScriptMonitor;
  readonly skippedLines: ScriptLine[];
  nextIndex: number;
  solvedLine?: ScriptLine;
  /** Why the teleporter could not be solved, in `solve` mode. */
  solverFailure?: string;
}

/**
 * Plays scripts. `runningPaths` is the stack of running scripts, which outlives `game` because a script can open
 * another game.
 */
export class ScriptRunner {
  /** The monitor of the innermost running script. */
  activeMonitor?: ScriptMonitor;

  constructor(
    private readonly game: Game,
    private readonly context: FeatureContext,
    private readonly runningPaths: string[],
  ) {}

  *playFile(path: string, shouldSolve: boolean): Task<Line[]> {
    const { runningPaths, context } = this;
    if (runningPaths.includes(resolve(path))) throw new UserError(`${path} runs itself recursively.`);
    if (runningPaths.length === MAX_SCRIPT_DEPTH)
      throw new UserError(`Scripts can be nested at most ${MAX_SCRIPT_DEPTH} levels deep.`);
    const lines = yield* readScript(path, this.getInputState(), shouldSolve);
    // A script that was exported after solving the teleporter contains its own patch.
    const hasOwnPatch = lines.some(({ command }) =>
      /^\/(solve (teleporter|all|next)|poke|patch)\b/i.test(command),
    );
    const canAsk = context.frontEnd.isInteractive && runningPaths.length === 0 && !hasOwnPatch;
    return yield* this.resumeRun(
      this.createRun(path, lines),
      shouldSolve ? 'solve' : canAsk ? 'ask' : 'literal',
    );
  }

  /** Offers to undo `undoStepCount` steps and to play the pasted `lines` again with the teleporter solved. */
  offerReplay(lines: readonly ScriptLine[], undoStepCount: number): Line[] {
    return this.askToSolve(this.createRun('the paste', lines), undoStepCount, () => undefined);
  }

  private createRun(name: string, lines: readonly ScriptLine[]): ScriptRun {
    return { name, lines, monitor: new ScriptMonitor(this.game), skippedLines: [], nextIndex: 0 };
  }

  private askToSolve(run: ScriptRun, undoStepCount: number, onDecline: () => CommandResult): Line[] {
    const { lineNumber } = run.lines[run.nextIndex];
    return this.context.askQuestion(`Solve the teleporter and continue from line ${lineNumber}?`, [
      {
        label: 'yes',
        detail: "also skips the other VM's commands",
        onSelect: () => this.undoAndSolve(run, undoStepCount),
      },
      { label: 'no', detail: 'leaves it unsolved', onSelect: onDecline },
    ]);
  }

  private *undoAndSolve(run: ScriptRun, undoStepCount: number): Task<Line[]> {
    if (undoStepCount > 0) yield* this.context.runCommand('undo', `${undoStepCount}`);
    return yield* this.resumeRun(run, 'solve');
  }

  /** Plays the remaining lines of `run`, and returns its report or a question. */
  private *resumeRun(run: ScriptRun, mode: TeleporterMode): Task<Line[]> {
    const outerMonitor = this.activeMonitor;
    this.activeMonitor = run.monitor;
    this.runningPaths.push(resolve(run.name));
    try {
      const blockedLine = yield* this.playLines(run, mode);
      if (blockedLine)
        return [
          createLine(describePatchAssumption(blockedLine)),
          ...this.askToSolve(run, 0, () => this.resumeRun(run, 'literal')),
        ];
      const playedCount = run.nextIndex - run.skippedLines.length;
      return [
        createLine(`Played ${formatCount(playedCount, 'line')} of ${run.name}.`),
        ...(yield* renderReport(run)),
      ];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      // Print the report too, because the error is often caused by an earlier line that had no effect.
      this.context.printLines(yield* renderReport(run));
      const { lineNumber, command } = run.lines[run.nextIndex];
      const solveSuggestion = this.isUnknownCommand(command)
        ? " `/script --solve FILE` skips another VM's commands."
        : '';
      throw new UserError(`${run.name}, line ${lineNumber}: ${error.message}${solveSuggestion}`);
    } finally {
      this.runningPaths.pop();
      this.activeMonitor = outerMonitor;
    }
  }

  /** In `ask` mode, stops before a line that requires a solved teleporter, and returns that line. */
  private *playLines(run: ScriptRun, mode: TeleporterMode): Task<ScriptLine | undefined> {
    const { context } = this;
    const { lines } = run;
    const detector = new TeleporterPatchDetector();
    for (; run.nextIndex < lines.length && !context.hasQuit; run.nextIndex++) {
      const line = lines[run.nextIndex];
      yield { label: `Playing ${run.name}`, fraction: run.nextIndex / lines.length };
      const state = mode === 'literal' ? undefined : this.getInputState();
      const isBlocked = state && (yield* detector.requiresPatch(state, lines, run.nextIndex));
      if (isBlocked && mode === 'ask') return line;
      if (mode === 'solve') run.solverFailure = detector.solverFailure;
      run.monitor.beginLine(line);
      if (isBlocked) yield* this.solveAtLine(run, line, state);
      else if (state && mode === 'solve') yield* this.playOrSkipLine(run, line, state);
      else yield* context.executeLine(line.command);
    }
    return undefined;
  }

  private *solveAtLine(run: ScriptRun, line: ScriptLine, state: WorldState): Task<void> {
    // The solver plays `use teleporter` itself, so `line` is not played if it is that command.
    const isReplaced = isTeleporterUse(line, state);
    yield* this.context.executeLine('/solve teleporter');
    run.solvedLine = line;
    // Earlier uses that did not move the player are part of the walkthrough, not errors.
    run.monitor.unmarkLines((earlierLine) => isTeleporterUse(earlierLine, state));
    const solvedState = this.getInputState();
    if (solvedState && !isReplaced) yield* this.playOrSkipLine(run, line, solvedState);
  }

  private *playOrSkipLine(run: ScriptRun, line: ScriptLine, state: WorldState): Task<void> {
    const { command } = line;
    const isForClient =
      isClientCommand(command) || parseSlashlessCommand(stripComment(command), state) !== undefined;
    // A walkthrough's `quit` is meant for the other VM. Executing it would close this client before the report.
    const isPlayable = isForClient
      ? !this.isUnknownCommand(command) && !/^quit\b/i.test(command)
      : parseGameCommands(command, state) !== undefined;
    try {
      if (isPlayable) return yield* this.context.executeLine(command);
    } catch (error) {
      // Another VM's command may have the same name as a client command, with different arguments.
      if (!isForClient || !(error instanceof UserError)) throw error;
    }
    run.skippedLines.push(line);
  }

  private isUnknownCommand(command: string): boolean {
    const { registry, tab } = this.context;
    return (
      isClientCommand(command) &&
      !registry.findCommand(tab, splitFirstWord(command.slice(1).split(';')[0])[0])
    );
  }

  /** Returns the live state if the next line goes to this adventure, and not to another tab, game or program. */
  private getInputState(): WorldState | undefined {
    const { worldState, status, playerRecord } = this.game.history;
    const isActive = this.context.tab.transcript === playerRecord.transcript;
    return isActive && status.kind === 'input' ? worldState : undefined;
  }
}

function* renderReport({ monitor, solvedLine, solverFailure, skippedLines }: ScriptRun): Task<Line[]> {
  const [blockedLine] = yield* monitor.findBlockedLines();
  return [
    ...(solvedLine ? [createLine(`Solved the teleporter at line ${solvedLine.lineNumber}.`)] : []),
    ...(solverFailure && monitor.hasIneffectiveLines
      ? [parseInlineMarkup(`The teleporter could not be solved. ${solverFailure}`)]
      : []),
    ...(skippedLines.length > 0 ? [createLine(formatSkippedLines(skippedLines))] : []),
    ...monitor.formatReport(true, blockedLine).map(parseInlineMarkup),
  ];
}

function formatSkippedLines(lines: readonly ScriptLine[]): string {
  const listedLines = lines
    .slice(0, MAX_LISTED_LINES)
    .map(
      ({ lineNumber, command }) => `${lineNumber} (${truncate(command, { length: MAX_LISTED_LINE_LENGTH })})`,
    );
  const omittedCountSuffix =
    lines.length > MAX_LISTED_LINES ? `, and ${lines.length - MAX_LISTED_LINES} more` : '';
  return `Skipped ${formatCount(lines.length, 'line')} that neither the game nor the client accepts: ${listedLines.join(', ')}${omittedCountSuffix}.`;
}
