// The decompiler's passes, in order. Passes 1 to 5 run once for a whole program, and the rest for each routine:
//
//    1. control-flow.ts   the control-flow graph       6. variables.ts     registers and slots to variables
//    2. stack-slots.ts    stack slots as variables     7. propagation.ts   statements to expressions
//    3. lift.ts           basic blocks                 8. intervals.ts     bounds of each value
//    4. call-effects.ts   callees and clobbers         9. wrapping.ts      removal of `% 32768`
//    5. signatures.ts     parameters and results      10. structure.ts     loops and conditionals
import { runTaskSync, type Task } from '../../common/task.ts';
import { MEMORY_SIZE } from '../../vm/words.ts';
import type { Listing } from '../listing/listing.ts';
import { combineConditions, simplifyJumps } from './branches.ts';
import { computeCallEffects, getGeneralSummary, listRegisters, type Routine } from './call-effects.ts';
import type { FlowGraph } from './control-flow.ts';
import { findAddressTakenRoutines } from './indirect-targets.ts';
import { visitWithBounds } from './intervals.ts';
import { type Block, getOperator, getRequired, listNodes } from './ir.ts';
import { propagateConstants, propagateExpressions } from './propagation.ts';
import { DECOMPILE_PROGRESS, liftRoutines } from './routines.ts';
import { applySignatures, computeSignatures } from './signatures.ts';
import { joinOutput } from './simplify.ts';
import { createDispatchLoop, type SyntaxNode, structureBlocks } from './structure.ts';
import { coalesceVariables, nameVariables, splitVariables, type VariableOrigins } from './variables.ts';
import { removeWrapping } from './wrapping.ts';

/** Propagation shortens live ranges and merges blocks, which lets a second round remove more copies. */
const ROUND_COUNT = 2;
/** Maximum block count of a routine that is decompiled without yielding, which takes a few milliseconds. */
const MAX_SYNCHRONOUS_BLOCK_COUNT = 24;

export interface Program {
  /** A copy of all 32,768 words. */
  readonly memory: Uint16Array;
  readonly routines: ReadonlyMap<number, Routine>;
  readonly isScript: boolean;
  /** Cached results of `decompileRoutine`, keyed by address. */
  readonly decompiledRoutines: Map<number, DecompiledRoutine>;
}

export interface DecompiledRoutine {
  readonly graph: FlowGraph;
  readonly blocks: readonly Block[];
  readonly body: readonly SyntaxNode[];
  readonly variableNames: ReadonlyMap<number, string>;
  /** The register of each parameter. */
  readonly parameters: readonly number[];
  /** The register of each result. */
  readonly results: readonly number[];
  readonly usesExplicitStack: boolean;
}

/**
 * `entryPoint` is treated as a routine even if the analysis found no routine at that address. With `isScript`, it
 * reports r0.
 */
export function* analyzeProgram(
  { analysis, memory: words }: Listing,
  entryPoint?: number,
  isScript = false,
): Task<Program> {
  yield DECOMPILE_PROGRESS;
  const memory = new Uint16Array(MEMORY_SIZE);
  memory.set(words.subarray(0, MEMORY_SIZE));
  const liftedRoutines = yield* liftRoutines(analysis, memory, entryPoint === undefined ? [] : [entryPoint]);
  // A whole program may decrypt its tables as it runs, so an unknown call can then reach any routine.
  const unknownCallees =
    isScript && entryPoint === 0
      ? [...liftedRoutines.keys()].filter((address) => address > 0)
      : findAddressTakenRoutines(analysis);
  const routines = yield* computeCallEffects(liftedRoutines, unknownCallees);
  yield* computeSignatures(routines, isScript ? entryPoint : undefined);
  return { memory, routines, isScript, decompiledRoutines: new Map() };
}

/** For a large routine that is not yet cached, the task yields before its first pass and between the others. */
export function* decompileRoutine(
  { routines, isScript, decompiledRoutines }: Program,
  address: number,
): Task<DecompiledRoutine> {
  if (!decompiledRoutines.has(address)) {
    const routine = getRequired(routines, address);
    const task = runRoutinePasses(routine, isScript);
    const isSmall = routine.blocks.length <= MAX_SYNCHRONOUS_BLOCK_COUNT;
    decompiledRoutines.set(address, isSmall ? runTaskSync(task) : yield* task);
  }
  return getRequired(decompiledRoutines, address);
}

function* runRoutinePasses(routine: Routine, isScript: boolean): Task<DecompiledRoutine> {
  yield DECOMPILE_PROGRESS;
  const parameters = listRegisters(getGeneralSummary(routine).parameters);
  let blocks = applySignatures(routine, isScript);
  let origins: VariableOrigins | undefined;
  for (let round = 0; round < ROUND_COUNT; round++) {
    blocks = simplifyJumps(blocks);
    origins = splitVariables(blocks, origins);
    propagateConstants(blocks);
    yield DECOMPILE_PROGRESS;
    origins = coalesceVariables(blocks, origins);
    propagateExpressions(blocks);
    yield DECOMPILE_PROGRESS;
  }
  visitWithBounds(blocks, parameters, routine.wideParameters, (statement, bounds) => {
    statement.value = removeWrapping(statement.value, bounds);
  });
  yield DECOMPILE_PROGRESS;
  blocks = combineConditions(simplifyJumps(blocks));
  blocks.forEach(joinOutput);

  const operators = blocks.flatMap(({ statements }) =>
    statements.flatMap(({ value }) => listNodes(value).map(getOperator)),
  );
  return {
    graph: routine.graph,
    blocks,
    body: structureBlocks(blocks) ?? createDispatchLoop(blocks),
    variableNames: nameVariables(blocks, origins ?? []),
    parameters,
    results: listRegisters(routine.results),
    usesExplicitStack: operators.some((operator) =>
      ['push', 'pop', 'stackSize', 'assertEmpty'].includes(operator ?? ''),
    ),
  };
}
