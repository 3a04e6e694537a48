import { type Program, Z } from '../program.ts';
import {
  computeOperandRange,
  computeResultRange,
  createRange,
  DIGIT_RANGE,
  intersectRanges,
  type Range,
  UNBOUNDED_RANGE,
} from './range.ts';

/** The value ranges of one instruction, with no digit assigned. */
export interface InstructionRanges {
  /** The ranges of the operands and the result over all inputs. */
  readonly a: Range;
  readonly b: Range;
  readonly result: Range;
  /** The range of the result over all accepted inputs. */
  viableRange: Range;
}

/** Propagates ranges forwards from the input digits, then backwards from z = 0. */
export function analyzeRanges(program: Program): InstructionRanges[] {
  const zero = createRange(0);
  const ranges = [zero, zero, zero, zero];
  const bounds = program.map((instruction): InstructionRanges => {
    const a = ranges[instruction.target];
    let b = DIGIT_RANGE;
    let result = DIGIT_RANGE;
    if (instruction.op !== 'inp') {
      const { op, source } = instruction;
      b = typeof source === 'bigint' ? createRange(Number(source)) : ranges[source];
      result = computeResultRange(op, a, b);
    }
    ranges[instruction.target] = result;
    return { a, b, result, viableRange: result };
  });

  const requiredRanges = ranges.fill(UNBOUNDED_RANGE).with(Z, zero);
  for (let index = program.length - 1; index >= 0; index--) {
    const instruction = program[index];
    const { a, b, result } = bounds[index];
    const viableRange = intersectRanges(result, requiredRanges[instruction.target]);
    bounds[index].viableRange = viableRange;
    requiredRanges[instruction.target] = UNBOUNDED_RANGE;
    if (instruction.op === 'inp') continue;
    const { op, target, source } = instruction;
    requiredRanges[target] = computeOperandRange(op, 'a', a, b, viableRange);
    if (typeof source !== 'bigint')
      requiredRanges[source] = intersectRanges(
        requiredRanges[source],
        computeOperandRange(op, 'b', b, a, viableRange),
      );
  }
  return bounds;
}
