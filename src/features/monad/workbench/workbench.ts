import type { Task } from '../../../common/task.ts';
import { createLine, createSpan, type Line, parseInlineMarkup } from '../../../common/text.ts';
import { Alu } from '../core/alu.ts';
import { type Diagnosis, diagnoseModelNumber } from '../core/diagnose.ts';
import { type Evaluation, evaluateModelNumber } from '../core/evaluation.ts';
import { listVaryingLines, type TemplateLine } from '../core/explain/block-template.ts';
import { formatInstruction, type Program } from '../core/program.ts';
import type { DigitConstraint } from '../core/solver/algebra.ts';
import { type Solution, type SolveOptions, solveProgram } from '../core/solver/solve.ts';
import { deriveStackConstraints } from '../core/stack.ts';
import { analyzeStructure, type ProgramStructure } from '../core/structure.ts';
import type { HintTopic } from '../describe/explanation-steps.ts';
import { Hints } from '../describe/hints.ts';
import { formatAdjustmentHint, formatJudgement } from '../describe/judgement.ts';
import { renderRejectionHint } from '../describe/rejection.ts';
import { formatHaltMessage, renderRegisterLine } from '../describe/run.ts';
import { Dials } from '../dials/dials.ts';
import { describeBlockOperation, type MonadViewModel } from '../dials/view-model.ts';

/** Cached analysis of the current dial values. */
interface DialAnalysis {
  readonly evaluation: Evaluation;
  /** Undefined until the player submits the number. */
  judgement?: Diagnosis;
  /** Whether the hint about this number has been shown. */
  wasHintShown?: boolean;
}

/** Workbench state: a program, the model number under test, the stepping position and the hints shown so far. */
export class Workbench {
  readonly structure: ProgramStructure;
  readonly constants: readonly TemplateLine[];
  readonly dials: Dials;
  readonly hints: Hints;
  /** Number of hints revealed. The diagram shows only the information in those hints. */
  shownHintCount = 0;
  /** Whether the player is single-stepping, in which case the listing must be visible. */
  isStepping = false;
  /** Computed lazily by `solve`. */
  private solution?: Solution;
  private steppedInstructionCount = 0;
  private cachedAnalysis?: DialAnalysis;

  constructor(
    readonly name: string,
    readonly program: Program,
  ) {
    this.structure = analyzeStructure(program);
    this.constants = listVaryingLines(this.structure.template);
    this.dials = new Dials(this.structure.blocks.map(() => 5));
    this.hints = new Hints(this.structure, () => this.solve());
  }

  get viewModel(): MonadViewModel {
    return { ...this.structure, ...this.analysis.evaluation, cursor: this.dials.cursor };
  }

  get judgement(): Diagnosis | undefined {
    return this.analysis.judgement;
  }

  /** The ALU at the stepping position, or at the start of the cursor's block if that position is outside the block. */
  get alu(): Alu {
    const { start, end } = this.structure.blocks[this.dials.cursor] ?? { start: 0, end: this.program.length };
    const isInBlock =
      this.steppedInstructionCount >= start &&
      (this.steppedInstructionCount < end || end === this.program.length);
    return new Alu(this.program, this.dials.values).run(isInBlock ? this.steppedInstructionCount : start);
  }

  /** The digit constraints that the hints have revealed. */
  get revealedConstraints(): readonly DigitConstraint[] {
    if (!this.isRevealed('one pair')) return [];
    const { solution, structure } = this;
    const solverConstraints = solution?.kind === 'solved' ? solution.constraints : [];
    const constraints = (structure.machine && deriveStackConstraints(structure.machine)) ?? solverConstraints;
    return this.isRevealed('all pairs') ? constraints : constraints.slice(0, 1);
  }

  isRevealed(topic: HintTopic): boolean {
    return this.hints.topics.slice(0, this.shownHintCount).includes(topic);
  }

  *solve(options?: SolveOptions): Task<Solution> {
    this.solution ??= yield* solveProgram(this.program, options);
    return this.solution;
  }

  /** Solves the program and marks all hints as shown. */
  *revealAll(options?: SolveOptions): Task<Solution> {
    const solution = yield* this.solve(options);
    this.shownHintCount = this.hints.topics.length;
    return solution;
  }

  /** Reports whether the number on the dials is the largest or smallest, or which digit is the first invalid one. */
  *checkDials(): Task<Line[]> {
    const { analysis } = this;
    const digits = [...this.dials.values];
    this.isStepping = false;
    analysis.judgement ??= yield* diagnoseModelNumber(this.program, digits);
    const { judgement } = analysis;
    const { machine } = this.structure;
    const verdict = createLine(formatJudgement(judgement, this.program, digits));
    const isPopMismatch =
      judgement.kind === 'rejected' && machine?.blockParameters[judgement.firstInvalidDigit].pops;
    if (!isPopMismatch || !this.isRevealed('stack')) return [verdict];
    return [
      verdict,
      createLine(describeBlockOperation(this.viewModel, machine, judgement.firstInvalidDigit)),
    ];
  }

  /** Shows the next hint. After a number is submitted, the first call shows a hint about that number instead. */
  *showNextHint(): Task<Line[]> {
    const { analysis } = this;
    if (analysis.judgement?.kind === 'accepted' && !analysis.wasHintShown) {
      analysis.wasHintShown = true;
      return [createLine(formatAdjustmentHint(analysis.judgement))];
    }
    if (analysis.judgement?.kind === 'rejected' && !analysis.wasHintShown) {
      const { evaluation, judgement } = analysis;
      const lines = yield* renderRejectionHint(
        this.structure,
        evaluation.digits,
        judgement.firstInvalidDigit,
        () => this.solve(),
      );
      analysis.wasHintShown = true;
      return lines;
    }
    if (this.shownHintCount < this.hints.topics.length) return yield* this.showHint(this.shownHintCount + 1);
    return [
      parseInlineMarkup('There are no more hints. `/hint N` repeats one, and `/solve` gives the answer.'),
    ];
  }

  *showHint(hintNumber: number): Task<Line[]> {
    const lines = yield* this.hints.renderHint(hintNumber);
    this.shownHintCount = hintNumber;
    this.isStepping = false;
    return lines;
  }

  /** Steps the ALU by `instructionCount` instructions, backwards if it is negative. */
  step(instructionCount: number): Line[] {
    const { program, structure, dials } = this;
    const alu = new Alu(program, dials.values).run(
      Math.min(program.length, this.alu.instructionIndex + instructionCount),
    );
    this.steppedInstructionCount = alu.instructionIndex;
    this.isStepping = true;
    dials.moveCursor(
      Math.max(
        0,
        structure.blocks.findLastIndex(({ start }) => start <= alu.instructionIndex),
      ) - dials.cursor,
    );
    if (alu.halt) return [createLine(createSpan('bad', formatHaltMessage(program, alu)))];
    const positionLabel =
      alu.instructionIndex === 0
        ? 'At the start:'
        : `After ${alu.instructionIndex}, ${formatInstruction(program[alu.instructionIndex - 1])}:`;
    return [createLine(positionLabel, '  ', renderRegisterLine(alu))];
  }

  private get analysis(): DialAnalysis {
    const { values } = this.dials;
    if (this.cachedAnalysis?.evaluation.digits.join('') !== values.join(''))
      this.cachedAnalysis = { evaluation: evaluateModelNumber(this.structure, values) };
    return this.cachedAnalysis;
  }
}
