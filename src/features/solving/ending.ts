import { runTaskSync } from '../../common/task.ts';
import {
  createLine,
  createSpan,
  formatCount,
  formatTable,
  type Line,
  type LinePart,
  parseInlineMarkup,
} from '../../common/text.ts';
import type { Game } from '../../game/game.ts';
import type { ObservedCode } from '../../game/player-record.ts';
import { checkCode } from '../../solvers/code-check.ts';
import type { FoundCode, ReferenceRun } from '../../solvers/plan.ts';
import { decodeMirroredCode, readCodes } from '../../world/format.ts';
import { findSubstituteCode } from './reachability-checker.ts';
import type { SolutionCache } from './solution-cache.ts';

/**
 * Prints a summary when the game is won. It is deferred until queued work ends, so that later output does not scroll it
 * off screen.
 */
export class EndingPrinter {
  private isSummaryPending = false;

  constructor(
    private readonly game: Game,
    private readonly solutions: SolutionCache,
  ) {}

  observeOutput(turnOutput: string): void {
    this.isSummaryPending ||= readCodes(turnOutput).some(({ mirrored }) => mirrored);
  }

  printPendingSummary(): void {
    const { game, solutions } = this;
    const { worldState, currentEntry } = game.history;
    if (this.isSummaryPending && worldState && currentEntry.milestones.hasWon)
      game.printLines(renderSummary(game, runTaskSync(solutions.getOrComputeRun())));
    this.isSummaryPending = false;
  }
}

function renderSummary({ history }: Game, referenceRun: ReferenceRun): Line[] {
  const { codes, counters } = history.playerRecord;
  const { hints, solves } = counters;
  // Decoding the last code is the final puzzle, so the summary shows that code in its mirrored form.
  const renderCodeAsDisplayed = ({ code, mirrored }: Pick<FoundCode, 'code' | 'mirrored'>): Line =>
    mirrored
      ? createLine(createSpan('code', decodeMirroredCode(code)), ', as you saw it')
      : createLine(createSpan('code', code));
  const isUnknown = ({ code }: ObservedCode): boolean => checkCode(code, referenceRun).kind === 'unknown';
  const knownCodeRows = referenceRun.codes.flatMap((expectedCode): LinePart[][] => {
    if (codes.some(({ code }) => code === expectedCode.code))
      return [[expectedCode.name, renderCodeAsDisplayed(expectedCode)]];
    const substituteCode = findSubstituteCode(expectedCode, codes, referenceRun);
    return substituteCode && isUnknown(substituteCode)
      ? []
      : [[expectedCode.name, createSpan('bad', substituteCode ? 'wrong' : 'missed')]];
  });
  const unknownCodes = codes.filter(isUnknown);
  return [
    createLine(),
    createLine(createSpan('title', '── You have won ──')),
    createLine(
      `${formatCount(history.currentEntry.turn, 'turn')}, with ${formatCount(hints, 'hint')} and ${formatCount(solves, 'solve')}.`,
    ),
    ...formatTable([
      ...knownCodeRows,
      ...unknownCodes.map((observedCode) => ['unchecked', renderCodeAsDisplayed(observedCode)]),
    ]),
    parseInlineMarkup(
      'The last code is not ready to be submitted as you saw it. `/check CODE` tests a guess, `/hint` helps, and `/codes` gives it outright.',
    ),
  ];
}
