// The solving feature: hints, clues, `/solve`, code checks and the ending, which share one `SolutionCache`.
import type { Game } from '../../game/game.ts';
import type { Feature } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';
import { createCheckCommand } from './check-command.ts';
import { CluesPaneModel, createCluesCommand } from './clues.ts';
import { createCodesCommand, renderCodeCount, warnAboutWrongCodes } from './codes.ts';
import { EndingPrinter } from './ending.ts';
import { createHintCommand } from './hints/hint-command.ts';
import { ReachabilityChecker } from './reachability-checker.ts';
import { recordInputFacts, recordTurnFacts } from './record-facts.ts';
import { SolutionCache } from './solution-cache.ts';
import { createSolveCommand, redirectSolveLine } from './solve-command.ts';

export function createSolvingFeature(
  game: Game,
  context: FeatureContext,
): Feature & { readonly cluesPane: CluesPaneModel } {
  const solutions = new SolutionCache(game);
  const reachabilityChecker = new ReachabilityChecker(game, solutions);
  const cluesPane = new CluesPaneModel(game, solutions);
  const endingPrinter = new EndingPrinter(game, solutions);

  game.describeRecovery = () => reachabilityChecker.describeRecovery();
  game.on('turn', (turn) => {
    recordTurnFacts(game, turn);
    warnAboutWrongCodes(game, solutions, turn.output);
    endingPrinter.observeOutput(turn.output);
  });

  return {
    group: 'Hints',
    commands: [
      createHintCommand(game, solutions, reachabilityChecker),
      createCluesCommand(context, solutions, cluesPane),
      createSolveCommand(game, context, solutions, reachabilityChecker),
      createCodesCommand(game, context, solutions, reachabilityChecker),
      createCheckCommand(game, solutions),
    ],
    panes: ['clues'],
    cluesPane,
    renderGameStatus: () => renderCodeCount(game, solutions.cachedRun),
    interceptLine: (line) => redirectSolveLine(context, line),
    onEntry(entry) {
      if (entry.source === 'player') recordInputFacts(game, entry.text);
    },
    onTaskEnd() {
      cluesPane.refresh();
      endingPrinter.printPendingSummary();
      // Only a status that is redrawn between inputs needs the reference run before a command requests it.
      if (context.frontEnd.isRealTime) solutions.startBackgroundRun(() => context.requestRedraw());
    },
  };
}
