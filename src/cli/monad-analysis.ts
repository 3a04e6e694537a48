// Implements the analysis options of `synacor monad`: --run, --all, --backward, --hint, --trace and --explain.
import { UserError } from '../common/user-error.ts';
import { type Diagnosis, diagnoseModelNumber } from '../features/monad/core/diagnose.ts';
import { countDigits, type Program, REGISTERS } from '../features/monad/core/program.ts';
import { listAcceptedNumbers } from '../features/monad/core/solver/list.ts';
import { solveProgram } from '../features/monad/core/solver/solve.ts';
import { analyzeStructure } from '../features/monad/core/structure.ts';
import { assertExtremesKnown, formatUnknownAnswer } from '../features/monad/describe/answer.ts';
import { renderBackwardAnalysis, renderViableValues } from '../features/monad/describe/backward-lines.ts';
import { parseBlockRange } from '../features/monad/describe/blocks.ts';
import { renderExplanation } from '../features/monad/describe/explanation.ts';
import { Hints } from '../features/monad/describe/hints.ts';
import { formatAdjustmentHint, formatJudgement, getRank } from '../features/monad/describe/judgement.ts';
import { renderRejectionHint } from '../features/monad/describe/rejection.ts';
import { type ProgramRunResult, renderRunResult, runWithInputText } from '../features/monad/describe/run.ts';
import { renderTrace } from '../features/monad/describe/trace-lines.ts';
import { printLines } from './output.ts';
import { runWithProgress } from './progress-bar.ts';

/** An option with an optional value is `true` when the value is omitted. */
export interface AnalysisOptions {
  readonly json?: boolean;
  readonly all?: boolean;
  readonly explain?: boolean;
  readonly trace?: boolean;
  readonly run?: string;
  readonly hint?: string | true;
  readonly backward?: string | true;
}

export async function runAnalysis(program: Program, options: AnalysisOptions): Promise<void> {
  const { hint, backward } = options;
  if (options.run !== undefined) return runModelNumber(program, options.run, options);
  if (options.all) return printAcceptedNumbers(program);
  if (backward === true) return printLines(await runWithProgress(renderBackwardAnalysis(program)));
  if (backward !== undefined) {
    return printLines(
      await runWithProgress(renderViableValues(program, parseBlockRange(backward, countDigits(program))[0])),
    );
  }
  const structure = analyzeStructure(program);
  if (hint !== undefined) {
    const hints = new Hints(structure, () => solveProgram(program));
    return printLines(await runWithProgress(hints.renderHint(hints.parseNumber(hint === true ? '1' : hint))));
  }

  const solution = await runWithProgress(solveProgram(program));
  if (options.trace) await printLines(await runWithProgress(renderTrace(structure, solution)));
  if (options.trace && options.explain) await printLines(['']);
  if (options.explain) await printLines(await runWithProgress(renderExplanation(structure, solution)));
  assertExtremesKnown(solution);
}

async function runModelNumber(
  program: Program,
  inputs: string,
  { json, hint }: AnalysisOptions,
): Promise<void> {
  const runResult = runWithInputText(program, inputs);
  const { digits } = runResult;
  // Classifying the number can take seconds, so the run is printed first.
  if (!json) await printLines(renderRunResult(program, runResult));
  const diagnosis = digits && (await runWithProgress(diagnoseModelNumber(program, digits)));
  if (json) return printLines([formatRunJson(runResult, diagnosis)]);
  if (diagnosis) await printLines([formatJudgement(diagnosis, program, digits)]);
  if (hint && diagnosis?.kind === 'accepted') await printLines([formatAdjustmentHint(diagnosis)]);
  if (hint && digits && diagnosis?.kind === 'rejected') {
    const task = renderRejectionHint(analyzeStructure(program), digits, diagnosis.firstInvalidDigit, () =>
      solveProgram(program),
    );
    await printLines(await runWithProgress(task));
  }
}

function formatRunJson(
  { alu, zAfterBlocks, digits }: ProgramRunResult,
  diagnosis: Diagnosis | undefined,
): string {
  return JSON.stringify({
    ...Object.fromEntries(REGISTERS.map((name, register) => [name, String(alu.registers[register])])),
    accepted: alu.accepted && digits !== undefined,
    crash: alu.halt?.cause ?? null,
    after: zAfterBlocks.map(String),
    rank: diagnosis?.kind === 'accepted' ? getRank(diagnosis) : null,
    wrongAt: diagnosis?.kind === 'rejected' ? diagnosis.firstInvalidDigit + 1 : null,
  });
}

async function printAcceptedNumbers(program: Program): Promise<void> {
  const batches: string[] = [];
  const unknownResult = await runWithProgress(
    listAcceptedNumbers(program, (lines) => batches.push(lines)),
    () => batches.splice(0).join(''),
  );
  if (unknownResult) throw new UserError(formatUnknownAnswer(unknownResult.reason));
}
