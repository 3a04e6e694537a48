import type { Task } from '../../../common/task.ts';
import { createSpan, type Line } from '../../../common/text.ts';
import type { Solution } from '../core/solver/solve.ts';
import type { ProgramStructure } from '../core/structure.ts';
import { renderAnswer } from './answer.ts';
import { renderBackwardAnalysis } from './backward-lines.ts';
import { renderEquations } from './equations.ts';
import { listExplanationSteps } from './explanation-steps.ts';

type Section = [title: string, lines: Line[]];

/** Renders every explanation step, from the listing to the answer. */
export function* renderExplanation(structure: ProgramStructure, solution: Solution): Task<Line[]> {
  if (structure.blocks.length === 0) return renderAnswer(solution);
  const sections: Section[] = [
    ...listExplanationSteps(structure).map((step): Section => [step.title, step.renderLines()]),
    ['Backward view', yield* renderBackwardAnalysis(structure.program)],
    ['Equations', renderEquations(solution, structure.machine)],
    ['Answer', renderAnswer(solution)],
  ];
  return sections.flatMap(([title, lines]) => [[], [createSpan('title', title)], ...lines]).slice(1);
}
