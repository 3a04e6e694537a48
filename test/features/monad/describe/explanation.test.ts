import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { runTaskSync } from '../../../../src/common/task.ts';
import { toPlainText } from '../../../../src/common/text.ts';
import { Alu } from '../../../../src/features/monad/core/alu.ts';
import { annotateBlock } from '../../../../src/features/monad/core/explain/annotate.ts';
import { solveProgram } from '../../../../src/features/monad/core/solver/solve.ts';
import { buildStackProgram } from '../../../../src/features/monad/core/stack.ts';
import { analyzeStructure } from '../../../../src/features/monad/core/structure.ts';
import { renderExplanation } from '../../../../src/features/monad/describe/explanation.ts';
import { Hints } from '../../../../src/features/monad/describe/hints.ts';
import { renderTrace } from '../../../../src/features/monad/describe/trace-lines.ts';
import { getIterationCount } from '../../../support/iteration-count.ts';
import { FULL_MONAD, parseAluProgram, programArbitrary, stackMachineArbitrary } from '../core/programs.ts';

const runToPlainText = (task) => runTaskSync(task).map(toPlainText).join('\n');
const formatTrace = (program, solution = runTaskSync(solveProgram(program))) =>
  runToPlainText(renderTrace(analyzeStructure(program), solution));

function listHintTexts(program) {
  const hints = new Hints(analyzeStructure(program), () => solveProgram(program));
  return hints.topics.map((_, index) => runToPlainText(hints.renderHint(index + 1)));
}

describe('the hints', () => {
  it('reveal one topic each, in order, and never contain an extreme', () => {
    const hints = listHintTexts(FULL_MONAD);
    const findFirstHintNumber = (pattern) => hints.findIndex((hint) => pattern.test(hint)) + 1;
    const topicPatterns = [
      /▸ div z/,
      /z0 % 26/,
      /Kind A/,
      /base 26/,
      /stack|push|pop/,
      /9\^7/,
      /d5 = d4/,
      /d14 = d1/,
    ];
    expect(topicPatterns.map(findFirstHintNumber)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    expect(hints.join()).not.toMatch(/\d{14}/);
    expect(hints.flatMap((hint) => hint.split('\n')).filter(({ length }) => length > 77)).toEqual([]);
  });

  it('include only the applicable topics for a non-MONAD program', () => {
    const sumHints = listHintTexts(parseAluProgram(`${'inp w, add z w,'.repeat(3)} add z -26`));
    expect(sumHints.join()).not.toMatch(/stack|base|pop/);
    expect(sumHints.at(-2)).toContain('d1 can only be 8-9');
    const pushBlock = { pops: false, check: 12, offset: 3 };
    const unbalancedHints = listHintTexts(
      buildStackProgram({ base: 26, blockParameters: [pushBlock, pushBlock, { ...pushBlock, pops: true }] }),
    ).join();
    expect(unbalancedHints).toContain('z is a stack');
    expect(unbalancedHints).not.toContain('must match');
  });

  it('render without undefined or NaN for any program', () => {
    fc.assert(
      fc.property(fc.oneof(programArbitrary, stackMachineArbitrary.map(buildStackProgram)), (program) => {
        expect(listHintTexts(program).join()).not.toMatch(/undefined|NaN/);
      }),
    );
  });

  it('parenthesise subexpressions where precedence requires it', () => {
    expect(
      annotateBlock(parseAluProgram('inp w, add x w, add x -3, mul y w, div z y, mul x z'), 'd1').at(-1),
    ).toBe('x = (x0 + d1 - 3) * (z0 / (y0 * d1))');
  });
});

describe('the trace', () => {
  it('formats z as a stack of expressions throughout, within 80 columns', () => {
    const trace = formatTrace(FULL_MONAD);
    expect(trace).toContain('[d1+1, d2+2, d3+3, d10+10]');
    expect(trace).not.toMatch(/\.\.|.{81}/);
  });

  it('rounds a range outwards', () => {
    expect(formatTrace(parseAluProgram('inp x, mul x 22000, add x 1000000'))).toContain('1.0e6..1.2e6');
    expect(formatTrace(parseAluProgram('inp z, mul z z, add z -4'))).toMatch(
      /mul z z .* 1\.\.81\nadd z -4 .* -3\.\.77/,
    );
  });

  it('prints only ranges that contain the concrete value', () => {
    const scale = fc.integer({ min: -99_999_999, max: 99_999_999 });
    fc.assert(
      fc.property(
        scale,
        programArbitrary,
        fc.stringMatching(/^[1-9]{4}$/),
        (factor, remainingInstructions, modelNumber) => {
          const program = [
            ...parseAluProgram(`inp x, mul x ${factor}, add x 1000000, add y x, mul y x`),
            ...remainingInstructions,
          ];
          const rows = formatTrace(program, { kind: 'none' })
            .split('\n')
            .filter((row) => /^[a-z]{3} /.test(row));
          const machine = new Alu(program, Array.from(modelNumber, Number));
          for (const [index, row] of rows.entries()) {
            if (machine.run(index + 1).halt) break;
            for (const [register, cell] of row.split(/ {2,}/).slice(1).entries()) {
              if (!cell.includes('..') || cell.includes('[')) continue;
              const [low, high] = cell.replaceAll('huge', 'Infinity').split('..').map(Number);
              expect(Number(machine.registers[register])).toBeGreaterThanOrEqual(low);
              expect(Number(machine.registers[register])).toBeLessThanOrEqual(high);
            }
          }
        },
      ),
      { numRuns: getIterationCount(150, 5000) },
    );
  });
});

describe('the explanation', () => {
  it('terminates when z exceeds the safe integer range', () => {
    const program = parseAluProgram('inp w, add z 9007199254740992, inp w, add z -9007199254740992');
    expect(
      runToPlainText(renderExplanation(analyzeStructure(program), runTaskSync(solveProgram(program)))),
    ).toMatch(/too large to try.*Count +81/s);
  });
});
