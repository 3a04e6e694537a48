import { describeCopy } from '../../common/clipboard.ts';
import { runTaskSync } from '../../common/task.ts';
import { createLine, createSpan, type Line, parseInlineMarkup, type Span } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { Game } from '../../game/game.ts';
import { listBranchCommands } from '../../game/history-entry.ts';
import type { ObservedCode } from '../../game/player-record.ts';
import { checkCode } from '../../solvers/code-check.ts';
import type { ReferenceRun } from '../../solvers/plan.ts';
import { readCodes } from '../../world/format.ts';
import { type Command, isClientCommand, parseCount, splitFirstWord, UsageError } from '../command.ts';
import type { FeatureContext } from '../feature-context.ts';
import {
  explainWrongCode,
  type ReachabilityChecker,
  type ReachabilityWarning,
  renderWrongCodeWarning,
} from './reachability-checker.ts';
import type { SolutionCache } from './solution-cache.ts';

export function createCodesCommand(
  game: Game,
  context: FeatureContext,
  solutions: SolutionCache,
  reachabilityChecker: ReachabilityChecker,
): Command {
  return {
    name: 'codes',
    usage: '[copy [N]]',
    summary: 'List and check the codes found, or copy one',
    details: [
      'Each is checked against a reference run of the binary. `copy` puts the newest, or number N, on the clipboard.',
    ],
    complete: () => ['copy '],
    *run(argument) {
      const specCode = game.file.findSpecCode();
      const { codes } = game.history.playerRecord;
      const allCodes = [...(specCode ? [specCode] : []), ...codes.map(({ code }) => code)];
      if (allCodes.length === 0) return [createLine('No codes have been seen yet.')];
      if (argument !== '') return copyCode(context, allCodes, argument);

      const referenceRun = yield* solutions.getOrComputeRun();
      const warnings = yield* reachabilityChecker.findWarnings('full');
      const annotations = [
        ...(specCode ? [createLine('from arch-spec')] : []),
        ...codes.map((observedCode) => renderCodeStatus(observedCode, referenceRun, warnings)),
      ];
      return [
        ...warnings.map(({ text }) => text),
        ...allCodes.map((code, index) =>
          createLine(`${index + 1} `, createSpan('code', code), '  ', annotations[index]),
        ),
        ...(codes.some(({ code }) => checkCode(code, referenceRun).kind === 'unknown')
          ? [createLine(`Not all can be checked. ${referenceRun.uncertaintyReason}`)]
          : []),
        ...(context.frontEnd.hasClipboard ? [parseInlineMarkup('`/codes copy N` copies one.')] : []),
      ];
    },
  };
}

/**
 * Renders the number of correct codes, the total if `referenceRun` is complete, and the number of unverifiable codes.
 */
export function renderCodeCount({ history }: Game, referenceRun?: ReferenceRun): Span[] {
  const { codes } = history.playerRecord;
  if (!referenceRun) return codes.length > 0 ? [{ text: `codes ${codes.length}` }] : [];
  const [correctCount, unknownCount] = ['right', 'unknown'].map(
    (kind) => codes.filter(({ code }) => checkCode(code, referenceRun).kind === kind).length,
  );
  if (referenceRun.failure && codes.length === 0) return [];
  const totalSuffix = referenceRun.failure ? '' : `/${referenceRun.codes.length}`;
  return [
    { text: `codes ${correctCount}${totalSuffix}${unknownCount > 0 ? `, ${unknownCount} unknown` : ''}` },
  ];
}

/**
 * Prints a warning for each incorrect code in `output`. A code can be incorrect only after a client command has
 * modified the VM, so the reference run is computed only if the branch contains a client command.
 */
export function warnAboutWrongCodes(game: Game, solutions: SolutionCache, output: string): void {
  const { playerRecord, entries, worldState: state } = game.history;
  const printedCodes = readCodes(output).map(({ code }) => code);
  if (printedCodes.length === 0 || !state || !listBranchCommands(entries).some(isClientCommand)) return;
  const referenceRun = runTaskSync(solutions.getOrComputeRun());
  for (const observedCode of playerRecord.codes) {
    if (
      printedCodes.includes(observedCode.code) &&
      checkCode(observedCode.code, referenceRun).kind === 'wrong'
    )
      game.printLines([
        createLine(renderWrongCodeWarning(observedCode), parseInlineMarkup(' `/hint` says how to fix it.')),
      ]);
  }
}

function copyCode(context: FeatureContext, codes: readonly string[], argument: string): Line[] {
  const [subcommand, indexText] = splitFirstWord(argument.toLowerCase());
  const code = subcommand === 'copy' && codes[parseCount(indexText, codes.length) - 1];
  if (!code) throw new UsageError(`N is from 1 to ${codes.length}.`);
  if (!context.frontEnd.hasClipboard)
    throw new UserError(`Copying needs the full screen. The code is ${code}.`);
  context.copyToClipboard(code);
  return [describeCopy(code)];
}

function renderCodeStatus(
  observedCode: ObservedCode,
  referenceRun: ReferenceRun,
  warnings: readonly ReachabilityWarning[],
): Line {
  const { code, mirrored, place: roomTitle, turn } = observedCode;
  const locationText =
    (turn === 0 ? 'at start-up' : `${roomTitle}, turn ${turn}`) + (mirrored ? ', decoded' : '');
  const checkResult = checkCode(code, referenceRun);
  switch (checkResult.kind) {
    case 'right':
      return createLine(createSpan('good', '✓ '), checkResult.name, createSpan('dim', `, ${locationText}`));
    case 'wrong': {
      const isExplained = warnings.some(({ wrongCode }) => wrongCode === code);
      return createLine(
        createSpan('bad', '✗ wrong'),
        createSpan('dim', `, ${locationText}`),
        isExplained ? '' : `: ${explainWrongCode(observedCode)}`,
      );
    }
    case 'unknown':
      return createLine('? unknown', createSpan('dim', `, ${locationText}`));
  }
}
