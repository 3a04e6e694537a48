// Pass 5: parameters and results, from liveness across calls.
//
// A routine's results are the registers that it clobbers and that some caller then reads. Its parameters are the
// registers that are live on entry. Each depends on the other, so both grow until they are stable. An assignment to a
// dead variable does not make its operands live. A preserved register is dead at `ret`, because the caller keeps its own
// copy, and so the code that saves and restores it is removed.
import type { Task } from '../../common/task.ts';
import {
  type CallSite,
  getGeneralSummary,
  listRegisters,
  type Routine,
  type Summary,
} from './call-effects.ts';
import {
  type Block,
  type Call,
  createConstant,
  createOperation,
  createVariable,
  EFFECTS,
  type Expression,
  findPredecessors,
  getEffects,
  getOperands,
  getOperator,
  getRequired,
  listUses,
  runWorklist,
  type Statement,
} from './ir.ts';
import { DECOMPILE_PROGRESS } from './routines.ts';

const R0_MASK = 1;

/** Sets `parameters` and `results`. `scriptAddress` is the entry point of a standalone script, which reports r0. */
export function* computeSignatures(
  routines: ReadonlyMap<number, Routine>,
  scriptAddress?: number,
): Task<void> {
  const pendingSummaries = new Set(
    [...routines.values()].flatMap(({ summaries }) => [...summaries.values()]),
  );
  const addResults = (routine: Routine, mask: number): void => {
    const results = routine.results | (mask & getGeneralSummary(routine).clobbers);
    if (results !== routine.results)
      for (const summary of routine.summaries.values()) pendingSummaries.add(summary);
    routine.results = results;
  };
  function* updateSignatures(): Task<void> {
    for (const summary of pendingSummaries) {
      pendingSummaries.delete(summary);
      const liveness = computeLiveness(summary, scriptAddress !== undefined, (statement, liveAfter) => {
        for (const callee of summary.callSites.get(statement)?.callees ?? [])
          addResults(callee.routine, liveAfter & callee.clobbers);
      });
      const parameters = summary.parameters | getRequired(liveness, summary.routine.blocks[0]);
      if (parameters !== summary.parameters)
        for (const caller of summary.routine.callers) pendingSummaries.add(caller);
      summary.parameters = parameters;
      yield DECOMPILE_PROGRESS;
    }
  }

  for (const [address, routine] of routines) {
    const hasCaller = [...routine.callers].some((caller) => caller.routine !== routine);
    if (address === scriptAddress) addResults(routine, R0_MASK);
    if (!hasCaller) addResults(routine, address === 0 ? R0_MASK : ~0);
  }
  yield* updateSignatures();
  // A routine without side effects returns all its clobbered registers if no caller reads any, so that its body is not
  // empty.
  for (const routine of routines.values())
    if (routine.results === 0 && !hasSideEffects(routine)) addResults(routine, ~0);
  yield* updateSignatures();
}

function hasSideEffects(routine: Routine): boolean {
  const { callSites } = getGeneralSummary(routine);
  const isCall = ({ callees }: CallSite): boolean => callees.some((callee) => callee.routine !== routine);
  return (
    [...callSites.values()].some(isCall) ||
    routine.blocks.some(({ statements }) =>
      statements
        .slice(0, -1)
        .some((statement) => !callSites.has(statement) && getEffects(statement.value) & EFFECTS.write),
    )
  );
}

const combineMasks = (masks: readonly number[]): number =>
  masks.reduce((combinedMask, mask) => combinedMask | mask, 0);
const getUseMask = (expression: Expression): number =>
  combineMasks(listUses(expression).map((id) => 1 << id));
const getClobbers = ({ callees }: CallSite): number => combineMasks(callees.map(({ clobbers }) => clobbers));

/** A register that only some callees clobber must be passed in, so that the others can pass it back. */
function getArguments(site: CallSite, liveAfter: number): number {
  const results = liveAfter & getClobbers(site);
  return combineMasks(site.callees.map(({ parameters, clobbers }) => parameters | (results & ~clobbers)));
}

/** Calls `onLive` for each statement of `block` that is not dead, in reverse. Returns the variables live before it. */
function scanBlock(
  summary: Summary,
  block: Block,
  liveness: ReadonlyMap<Block, number>,
  reportsHalt: boolean,
  onLive: (statement: Statement, liveAfter: number) => void,
): number {
  let liveMask = combineMasks(block.successors.map((successor) => liveness.get(successor) ?? 0));
  for (const statement of block.statements.toReversed()) {
    const {
      targets: [target],
      value,
    } = statement;
    const targetMask = target === undefined ? 0 : 1 << target;
    if (targetMask && !(liveMask & targetMask) && !(getEffects(value) & ~EFFECTS.read)) continue;
    onLive(statement, liveMask);
    const site = summary.callSites.get(statement);
    const operator = getOperator(value);
    // A constant callback applies only to its specialised summary: the generated function still receives it as an
    // argument.
    const readsDestination = site?.isIndirect || summary.callback !== undefined;
    if (site)
      liveMask =
        (liveMask & ~getClobbers(site)) |
        getArguments(site, liveMask) |
        (readsDestination ? getUseMask(value) : 0);
    else if (operator === 'return') liveMask = summary.routine.results & summary.clobbers;
    else if (operator === 'halt') liveMask = reportsHalt ? R0_MASK : 0;
    else liveMask = (liveMask & ~targetMask) | getUseMask(value);
  }
  return liveMask;
}

/** Maps each block to the variables that are live before it. */
function computeLiveness(
  summary: Summary,
  reportsHalt: boolean,
  onLive: (statement: Statement, liveAfter: number) => void = () => {},
): Map<Block, number> {
  const { blocks } = summary.routine;
  const predecessors = findPredecessors(blocks);
  const liveness = new Map<Block, number>();
  runWorklist(blocks.toReversed(), (block, enqueue) => {
    const liveMask = scanBlock(summary, block, liveness, reportsHalt, onLive);
    if (liveMask !== liveness.get(block)) getRequired(predecessors, block).forEach(enqueue);
    liveness.set(block, liveMask);
  });
  return liveness;
}

/** Returns a copy of the blocks of `routine` without dead code, and with explicit parameters, arguments and results. */
export function applySignatures(routine: Routine, reportsHalt: boolean): Block[] {
  const summary = getGeneralSummary(routine);
  const liveness = computeLiveness(summary, reportsHalt);
  const copies = new Map<Block, Block>(routine.blocks.map((block) => [block, { ...block, statements: [] }]));
  for (const [block, copy] of copies) {
    copy.successors = block.successors.map((successor) => getRequired(copies, successor));
    scanBlock(summary, block, liveness, reportsHalt, (statement, liveAfter) => {
      const site = summary.callSites.get(statement);
      const operator = getOperator(statement.value);
      let { targets, value } = statement;
      if (operator === 'return')
        value = createOperation(operator, ...listRegisters(routine.results).map(createVariable));
      if (operator === 'halt' && reportsHalt) value = createOperation(operator, createVariable(0));
      if (site) {
        value = createCall(statement, site, liveAfter);
        targets = value.results.map((register) =>
          getClobbers(site) & (1 << register) ? register : undefined,
        );
      }
      targets = targets.map((target) =>
        target !== undefined && liveAfter & (1 << target) ? target : undefined,
      );
      copy.statements.push({ ...statement, targets, value });
    });
    copy.statements.reverse();
  }
  const blocks = [...copies.values()];
  blocks[0].statements.unshift({
    targets: listRegisters(summary.parameters),
    value: createOperation('parameters'),
    addresses: [],
  });
  return blocks;
}

function createCall({ value, addresses: [address] }: Statement, site: CallSite, liveAfter: number): Call {
  const { isIndirect, callees } = site;
  const argumentMask = getArguments(site, liveAfter);
  const parameters = listRegisters(
    isIndirect ? argumentMask : getGeneralSummary(callees[0].routine).parameters,
  );
  // A parameter that only other callbacks use is omitted, or is 0 if an argument follows it.
  const operands = parameters
    .filter((register) => argumentMask >> register)
    .map((register) => (argumentMask & (1 << register) ? createVariable(register) : createConstant(0)));
  return {
    kind: 'call',
    operands: isIndirect ? [...getOperands(value), ...operands] : operands,
    address,
    isIndirect,
    callees: callees.map(({ routine }) => routine.graph.address),
    parameters,
    results: listRegisters(isIndirect ? liveAfter & getClobbers(site) : callees[0].routine.results),
    wideResults: combineMasks(callees.map(({ clobbers, wideResults }) => wideResults | ~clobbers)),
  };
}
