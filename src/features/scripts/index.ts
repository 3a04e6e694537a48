import type { Task } from '../../common/task.ts';
import { type Line, parseInlineMarkup } from '../../common/text.ts';
import type { Game } from '../../game/game.ts';
import { completePath, parsePathArgument } from '../../storage/files.ts';
import { type Command, UsageError } from '../command.ts';
import type { Feature } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';
import { ScriptMonitor } from './script-monitor.ts';
import { ScriptRunner } from './script-runner.ts';

/** Minimum batch size that counts as a paste. A smaller batch is treated as fast typing and gets no report. */
const MIN_PASTED_LINES = 3;
const SOLVE_OPTION_PATTERN = /^--solve(?:\s+|$)|\s+--solve$/i;

/** `runningScriptPaths` is the stack of running scripts, which persists when a script opens another game. */
export function createScriptsFeature(
  game: Game,
  context: FeatureContext,
  runningScriptPaths: string[],
): Feature {
  const runner = new ScriptRunner(game, context, runningScriptPaths);
  let batchMonitor = new ScriptMonitor(game);
  const getActiveMonitor = (): ScriptMonitor => runner.activeMonitor ?? batchMonitor;
  game.on('turn', (turn) => getActiveMonitor().recordTurn(turn));

  function* reportPaste(monitor: ScriptMonitor): Task<Line[]> {
    const { isInteractive } = context.frontEnd;
    const blockedLines = yield* monitor.findBlockedLines();
    const blockedLine = blockedLines.at(0);
    const undoStepCount = blockedLine && isInteractive ? monitor.countUndoSteps(blockedLine) : 0;
    return [
      ...monitor.formatReport(isInteractive, blockedLine).map(parseInlineMarkup),
      ...(undoStepCount > 0 ? runner.offerReplay(blockedLines, undoStepCount) : []),
    ];
  }

  return {
    group: 'Tools',
    interceptLine(command) {
      if (runningScriptPaths.length === 0)
        batchMonitor.beginLine({ lineNumber: batchMonitor.lineNumber + 1, command });
      return undefined;
    },
    onEntry({ source }) {
      if (source === 'problem' && context.tab.transcript === game.history.playerRecord.transcript)
        getActiveMonitor().markLineIneffective();
    },
    onBatchEnd() {
      const monitor = batchMonitor;
      batchMonitor = new ScriptMonitor(game);
      const shouldReport = monitor.lineNumber >= MIN_PASTED_LINES && monitor.hasIneffectiveLines;
      return shouldReport ? () => reportPaste(monitor) : undefined;
    },
    commands: [createScriptCommand(runner)],
  };
}

function createScriptCommand(runner: ScriptRunner): Command {
  return {
    name: 'script',
    usage: '[--solve] FILE',
    summary: 'Play the commands in a file',
    details: [
      'FILE has one command per line, or is a JSON array or a transcript. Blank lines and comments are skipped. It stops at the first error, and reports commands that were not recognised.',
      "`--solve` is for a walkthrough that was written for another VM: it solves the teleporter where the walkthrough assumes a patch, and skips that VM's commands.",
    ],
    complete(prefix) {
      const option = /^--solve\s+/i.exec(prefix)?.[0] ?? '';
      if (!option && prefix.startsWith('-')) return ['--solve '];
      return completePath(prefix.slice(option.length)).map((path) => option + path);
    },
    run(argument) {
      const pathArgument = argument.replace(SOLVE_OPTION_PATTERN, '');
      if (pathArgument === '' || pathArgument.startsWith('--')) throw new UsageError();
      return runner.playFile(parsePathArgument(pathArgument), pathArgument !== argument);
    },
  };
}
