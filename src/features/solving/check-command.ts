import { createLine, createSpan, type Line, parseInlineMarkup } from '../../common/text.ts';
import type { Game } from '../../game/game.ts';
import {
  type CodeCheckResult,
  checkCodeOrHash,
  formatVerdict,
  stripQuotes,
} from '../../solvers/code-check.ts';
import { type Command, UsageError } from '../command.ts';
import type { SolutionCache } from './solution-cache.ts';

const VERDICT_STYLES = { right: 'good', wrong: 'bad', unknown: 'strong' } as const;

export function createCheckCommand(game: Game, solutions: SolutionCache): Command {
  return {
    name: 'check',
    usage: 'CODE...',
    summary: 'Check a code without revealing the correct one',
    details: [
      'It also accepts the MD5 of a code, and reports a near match, such as a letter in the wrong case.',
    ],
    *run(argument) {
      const codes = argument
        .split(/[\s,]+/)
        .map(stripQuotes)
        .filter(Boolean);
      if (codes.length === 0) throw new UsageError();
      const referenceRun = yield* solutions.getOrComputeRun();
      const specCode = game.file.findSpecCode();
      // The bundled game has no eighth code.
      const hasSpec = specCode !== undefined || game.file.path === undefined;
      const results = codes.map((code) => checkCodeOrHash(code, referenceRun, specCode));
      return [
        ...results.map((result, index) => renderResult(codes[index], result, hasSpec)),
        ...(results.some(({ kind }) => kind === 'unknown')
          ? [createLine(referenceRun.uncertaintyReason ?? '')]
          : []),
      ];
    },
  };
}

/** The likely cause of a mirroring error is the solution of the last puzzle, so it is omitted. */
function renderResult(code: string, result: CodeCheckResult, hasSpec: boolean): Line {
  const verdict =
    result.kind === 'wrong' && result.isMirroringError
      ? createLine(
          createSpan('bad', 'wrong, but close.'),
          parseInlineMarkup(' `/hint` helps with the last code.'),
        )
      : createSpan(VERDICT_STYLES[result.kind], formatVerdict(code, result, hasSpec));
  return createLine(code, '  ', verdict);
}
