// Backward analysis. After the last block only z = 0 is viable; before a block, z is viable if some digit maps it to a
// viable value. The blocks of a stack machine are invertible, which yields every such z. Any other block is executed on
// each z in its entry range, which is feasible only for small ranges.

import type { Task } from '../../../../common/task.ts';
import { Alu } from '../alu.ts';
import { MAX_BACKWARD_SECONDS } from '../limits.ts';
import { type Block, DIGITS, type Program, splitBlocks, Z } from '../program.ts';
import { createRange, type Range } from '../solver/range.ts';
import { analyzeRanges } from '../solver/range-analysis.ts';
import { type BlockParameters, deriveStackConstraints, detectStackMachine } from '../stack.ts';

/** Summary of the values of z on entry to a block from which z = 0 is reachable. */
interface ViableSetSummary {
  readonly count: number;
  readonly min: number;
  readonly max: number;
  /** For a regular MONAD, the number of those values that reach 0 with every pop's check satisfied. */
  readonly allMatchCount?: number;
}

export interface BackwardAnalysis {
  /** Whether every z was considered, or only those in the entry range of each block. */
  readonly scope: 'every z' | 'in range';
  /** One summary for each of the trailing blocks that could be analysed, in program order. */
  readonly viableSets: readonly ViableSetSummary[];
  /** Why the preceding blocks were not analysed. */
  readonly stopReason?: BackwardStopReason;
  /** The viable values for `listedBlock` in ascending order, if the analysis reached that block. */
  readonly values?: Float64Array;
}

export type BackwardStopReason = 'count limit' | 'value limit' | 'time limit' | 'other registers';

const MAX_VIABLE_VALUES = 1_500_000;
/** Instruction limit for brute-force evaluation, summed over all blocks. */
const MAX_EXECUTED_INSTRUCTIONS = 30_000_000;
const WORK_UNITS_PER_YIELD = 20_000;
const BACKWARD_PROGRESS = { label: 'Working backwards from z = 0' };

type PreimageFunction = (
  block: number,
  exitValues: ReadonlySet<number>,
) => Task<Set<number> | BackwardStopReason>;

/** Analyses from the last block back to the first, or to `listedBlock`, whose viable values are then returned. */
export function* analyzeBackward(program: Program, listedBlock?: number): Task<BackwardAnalysis> {
  const machine = detectStackMachine(program);
  const scope = machine ? 'every z' : 'in range';
  const computePreimage: PreimageFunction = machine
    ? (block, exitValues) => invertBlock(machine.blockParameters[block], machine.base, exitValues)
    : createBruteForcePreimage(program);
  const deadline = Date.now() + MAX_BACKWARD_SECONDS * 1000;
  const viableSets: ViableSetSummary[] = [];
  let exitValues = new Set([0]);
  let allMatchValues = machine && deriveStackConstraints(machine) && exitValues;
  for (let block = splitBlocks(program).length - 1; block >= (listedBlock ?? 0); block--) {
    const entryValues = yield* runUntilDeadline(deadline, computePreimage(block, exitValues));
    if (typeof entryValues === 'string') return { scope, viableSets, stopReason: entryValues };
    if (machine && allMatchValues) {
      const matchingValues = yield* invertBlock(
        machine.blockParameters[block],
        machine.base,
        allMatchValues,
        false,
      );
      allMatchValues = typeof matchingValues === 'string' ? undefined : matchingValues;
    }
    let [min, max] = [Infinity, -Infinity];
    for (const z of entryValues) [min, max] = [Math.min(min, z), Math.max(max, z)];
    viableSets.unshift({ count: entryValues.size, min, max, allMatchCount: allMatchValues?.size });
    exitValues = entryValues;
  }
  return {
    scope,
    viableSets,
    values: listedBlock === undefined ? undefined : Float64Array.from(exitValues).sort(),
  };
}

function* runUntilDeadline(
  deadline: number,
  task: ReturnType<PreimageFunction>,
): ReturnType<PreimageFunction> {
  while (Date.now() <= deadline) {
    const step = task.next();
    if (step.done) return step.value;
    yield step.value;
  }
  return 'time limit';
}

function* invertBlock(
  { pops, check, offset }: BlockParameters,
  base: number,
  exitValues: ReadonlySet<number>,
  allowMismatch = true,
): ReturnType<PreimageFunction> {
  const entryValues = new Set<number>();
  let workUnits = 0;
  for (const z of exitValues) {
    if (!Number.isSafeInteger((z + 1) * base)) return 'value limit';
    for (const digit of DIGITS) {
      const matchingTop = digit - check;
      const quotient = (z - digit - offset) / base;
      const isPushResult = quotient >= 0 && Number.isInteger(quotient);
      if (pops) {
        if (matchingTop >= 0 && matchingTop < base) entryValues.add(z * base + matchingTop);
        for (let mismatchedTop = 0; isPushResult && allowMismatch && mismatchedTop < base; mismatchedTop++)
          if (mismatchedTop !== matchingTop) entryValues.add(quotient * base + mismatchedTop);
      } else {
        if (z % base === matchingTop) entryValues.add(z);
        if (isPushResult && quotient % base !== matchingTop) entryValues.add(quotient);
      }
      if (entryValues.size > MAX_VIABLE_VALUES) return 'count limit';
    }
    workUnits += base;
    if (workUnits < WORK_UNITS_PER_YIELD) continue;
    workUnits = 0;
    yield BACKWARD_PROGRESS;
  }
  return entryValues;
}

function createBruteForcePreimage(program: Program): PreimageFunction {
  const blocks = splitBlocks(program);
  const entryRanges = computeEntryRanges(program, blocks);
  let instructionCount = 0;
  return function* (block, exitValues) {
    const code = program.slice(blocks[block].start, blocks[block].end);
    if (block > 0 && doesReadOtherRegisters(code)) return 'other registers';
    const { low, high } = entryRanges[block];
    instructionCount += Math.max(0, high - low + 1) * DIGITS.length * code.length;
    if (!(instructionCount <= MAX_EXECUTED_INSTRUCTIONS)) return 'count limit';
    // Above 2^53, incrementing a double no longer yields the next integer.
    if (low <= high && !(Number.isSafeInteger(low) && Number.isSafeInteger(high))) return 'value limit';
    const entryValues = new Set<number>();
    const stride = Math.ceil(WORK_UNITS_PER_YIELD / DIGITS.length / code.length);
    for (let z = low; z <= high; z++) {
      const isViable = DIGITS.some((digit) => {
        const alu = new Alu(code, [digit]);
        alu.registers[Z] = BigInt(z);
        return !alu.run().halt && exitValues.has(Number(alu.registers[Z]));
      });
      if (isViable) entryValues.add(z);
      if (z % stride === 0) yield BACKWARD_PROGRESS;
    }
    return entryValues;
  };
}

function computeEntryRanges(program: Program, blocks: readonly Block[]): Range[] {
  const bounds = analyzeRanges(program);
  let z = createRange(0);
  return blocks.map(({ start, end }) => {
    const entryRange = z;
    for (let index = start; index < end; index++)
      if (program[index].target === Z) z = bounds[index].viableRange;
    return entryRange;
  });
}

/** Returns whether the final z of `code`, or whether it crashes, can depend on the initial w, x or y. */
function doesReadOtherRegisters(code: Program): boolean {
  const liveRegisters = new Set([Z]);
  for (const instruction of code.toReversed()) {
    const { op, target } = instruction;
    if (op === 'inp' || (op === 'mul' && instruction.source === 0n)) liveRegisters.delete(target);
    else if (liveRegisters.has(target) || op === 'mod' || op === 'div') {
      if (op === 'mod') liveRegisters.add(target);
      if (typeof instruction.source === 'number') liveRegisters.add(instruction.source);
    }
  }
  liveRegisters.delete(Z);
  return liveRegisters.size > 0;
}
