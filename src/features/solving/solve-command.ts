import { findClosestWord } from '../../common/spelling.ts';
import type { Task } from '../../common/task.ts';
import { createLine, type Line, parseInlineMarkup } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { Game } from '../../game/game.ts';
import { takeLastEntries } from '../../game/history-entry.ts';
import { playTurn, requireWorldState } from '../../game/turns.ts';
import { type Action, getPuzzleFindings, Plan } from '../../solvers/plan.ts';
import type { Puzzle } from '../../solvers/puzzle.ts';
import { PUZZLES } from '../../solvers/puzzles.ts';
import { type Command, splitFirstWord, UsageError } from '../command.ts';
import { writeWords } from '../debugger/write-commands.ts';
import type { Choice, FeatureContext } from '../feature-context.ts';
import { findInputCheckpoint } from './checkpoints.ts';
import { formatAction } from './format-action.ts';
import { buildPlayerKnowledge } from './knowledge.ts';
import { findHintProvider } from './puzzles/hint-providers.ts';
import type { ReachabilityChecker } from './reachability-checker.ts';
import type { SolutionCache } from './solution-cache.ts';
import { getTargetName, planSolution, type SolveTarget } from './solve-plan.ts';
import { renderPlayedSolution, renderSolutionPreview } from './solve-report.ts';

export function createSolveCommand(
  game: Game,
  context: FeatureContext,
  solutions: SolutionCache,
  reachabilityChecker: ReachabilityChecker,
): Command {
  const { history } = game;

  /**
   * Lists the puzzles that the player has seen. Unseen puzzles are never suggested, because their names are spoilers.
   */
  function listSeenPuzzles(): Puzzle[] {
    const knowledge = history.worldState && buildPlayerKnowledge(game, history.worldState);
    return PUZZLES.filter(
      ({ name }) =>
        knowledge && findHintProvider(name)?.isSeen(knowledge, getPuzzleFindings(name, solutions.cachedRun)),
    );
  }

  function* isSolved(puzzle: Puzzle): Task<boolean> {
    const { entries, worldState } = history;
    const { index = entries.length - 1, state = worldState } =
      findInputCheckpoint(entries, entries.length - 1) ?? {};
    const referenceRun = yield* solutions.getOrComputeRun();
    return !!state && puzzle.isSolved(new Plan(state, entries[index].milestones.codes, referenceRun));
  }

  function* renderWarnings(): Task<Line[]> {
    return (yield* reachabilityChecker.findWarnings('once')).map(({ text }) => text);
  }

  function* explainFromReferenceRun({ name, explain }: Puzzle): Task<Line[]> {
    const referenceRun = yield* solutions.getOrComputeRun();
    const findings = getPuzzleFindings(name, referenceRun);
    if (!findings) throw new UserError(referenceRun.failure ?? 'There is nothing to explain.');
    return [...explain(findings), ...(yield* renderWarnings())];
  }

  function* runSolver(target: SolveTarget, isExplainOnly: boolean): Task<Line[]> {
    const { entries, playerRecord, currentEntry, worldState, status } = history;
    const checkpoint = findInputCheckpoint(entries, entries.length - 1);
    if (!worldState || (status.kind === 'budget' && !checkpoint)) requireWorldState(game);
    const puzzle = typeof target === 'object' ? target : undefined;
    if (puzzle && (yield* isSolved(puzzle))) {
      if (isExplainOnly) return yield* explainFromReferenceRun(puzzle);
      const notice = `That puzzle is already solved. \`/solve ${puzzle.name} show\` explains it.`;
      return [parseInlineMarkup(notice), ...(yield* renderWarnings())];
    }
    if (!puzzle && currentEntry.milestones.hasWon)
      return [parseInlineMarkup('You have reached the end. `/codes` checks what you found.')];

    const solution = checkpoint && (yield* planSolution(game, solutions, checkpoint, target));
    if (!checkpoint || !solution) {
      if (puzzle && isExplainOnly) return yield* explainFromReferenceRun(puzzle);
      const { headline, recoveryText } = yield* reachabilityChecker.explainUnwinnableGame();
      throw new UserError(`${headline} ${recoveryText} Nothing was changed.`);
    }
    playerRecord.counters.solves++;
    if (isExplainOnly) return [...renderSolutionPreview(solution), ...(yield* renderWarnings())];

    // The plan starts before a paused turn, which may never finish. As with a load, the undo step begins at
    // `startEntry`.
    const [startEntry] =
      status.kind === 'budget' ? takeLastEntries(entries.slice(0, checkpoint.index + 1), 1) : [];
    if (startEntry) game.printLines([createLine(`Starting from before the paused "${currentEntry.label}".`)]);
    const label = `/solve ${getTargetName(target)}`;
    if (!(yield* history.runStep(label, playActions(game, solution.actions), startEntry)))
      return [
        parseInlineMarkup(
          `The solver was interrupted. \`/continue\` finishes the turn, and \`${label}\` plays any commands that remain.`,
        ),
      ];
    return [...renderPlayedSolution(solution), ...(yield* renderWarnings())];
  }

  function* askForTarget(): Task<Line[]> {
    const checkpoint = findInputCheckpoint(history.entries, history.entries.length - 1);
    // No target is playable, so `runSolver` only reports the reason.
    if (
      !checkpoint ||
      history.currentEntry.milestones.hasWon ||
      (yield* solutions.computeReachability(checkpoint)).isUnwinnable
    )
      return yield* runSolver('next', false);
    const createChoice = (target: SolveTarget, detail: string): Choice => ({
      label: getTargetName(target),
      detail,
      onSelect: () => runSolver(target, false),
    });
    const choices = [createChoice('next', 'Only the current obstacle')];
    for (const puzzle of listSeenPuzzles())
      if (!(yield* isSolved(puzzle))) choices.push(createChoice(puzzle, 'Up to the end of that puzzle'));
    return context.askQuestion('Solve what?', [...choices, createChoice('all', 'The rest of the game')]);
  }

  return {
    name: 'solve',
    usage: '[PUZZLE|next|all] [show]',
    summary: 'Solve a puzzle, the current obstacle or the whole game',
    details: [
      'It plays all the required commands, collects the codes on the route, and stops. It is one undo step. `next` is the obstacle that `/hint` describes. With `show` it explains and does not move. `/solve` alone offers the puzzles that you have seen.',
    ],
    complete: (prefix) =>
      ['next', ...listSeenPuzzles().map(({ name }) => name), 'all'].map((name) =>
        prefix.includes(' ') ? `${name} show` : name,
      ),
    *run(argument) {
      if (argument === '') return yield* askForTarget();
      const request = parseRequest(argument);
      if (!request) throw new UsageError(formatTargetSuggestion(argument));
      return yield* runSolver(request.target, request.isExplainOnly);
    },
  };
}

/**
 * If `line` names a target in a tab that has its own `/solve`, returns a task that executes `line` in the Adventure
 * tab. An unknown target throws `UserError`, because the tab's usage error would recommend `/solve`, which reveals that
 * tab's solution.
 */
export function redirectSolveLine(context: FeatureContext, line: string): Task<void> | undefined {
  const [, slash, argument] = /^(\/?)solve\s+([^;]*[^;\s])/i.exec(line.trim()) ?? [];
  if (!argument || !context.registry.findCommand(context.tab, 'solve')?.requiredMode) return undefined;
  if (!parseRequest(argument)) {
    // Without a slash, the line may be source code around a pasted ALU program.
    if (!slash) return undefined;
    throw new UserError(`The adventure has no puzzle "${argument}". ${formatTargetSuggestion(argument)}`);
  }
  context.showTab('adventure');
  return context.executeLine(line);
}

function formatTargetSuggestion(argument: string): string {
  const name = findClosestWord(splitFirstWord(argument.toLowerCase())[0], [
    'next',
    ...PUZZLES.map((puzzle) => puzzle.name),
  ]);
  const option = /\sshow$/i.test(argument) ? ' show' : '';
  return name ? `Did you mean \`/solve ${name}${option}\`?` : '`/solve next` clears the current obstacle.';
}

/** A puzzle's name may be shortened to four letters or more, as in `coin`. */
function parseRequest(argument: string): { target: SolveTarget; isExplainOnly: boolean } | undefined {
  const [, word = '', showOption] = /^(?:the\s+)?(\S+)(\s+show)?$/.exec(argument.toLowerCase()) ?? [];
  const puzzle = PUZZLES.find(({ name }) => name === word || (word.length >= 4 && name.startsWith(word)));
  const target = word === 'next' || word === 'all' ? word : puzzle;
  return target && { target, isExplainOnly: showOption !== undefined };
}

/** Returns false if a breakpoint interrupted the actions. */
function* playActions(game: Game, actions: readonly Action[]): Task<boolean> {
  for (const [index, action] of actions.entries()) {
    yield { label: 'Playing', fraction: index / actions.length };
    if (action.kind === 'write') {
      game.appendEntry({ source: 'player', text: formatAction(action) });
      writeWords(game, action.address, action.values);
    } else if (!(yield* playTurn(game, action.text))) return false;
  }
  return true;
}
