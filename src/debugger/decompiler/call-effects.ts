// Pass 4: finds what each call can reach, and which registers it changes.
//
// A forward data-flow analysis tracks each variable as a constant, the value that a register had on entry, or unknown. A
// register that holds its entry value at every `ret` is preserved, and the others are clobbered. Summaries start empty
// and grow until they are stable, which handles recursion.
//
// A routine that calls one of its arguments, such as a `forEach`, gets an additional summary for each constant callback.
// A caller then depends only on the callback that it passes.
//
// `rmem` can load a word above 32767, for which `x + 32767` is not `x - 1`. Such "wide" values are tracked too.
import { range } from 'es-toolkit';
import type { Task } from '../../common/task.ts';
import { FIRST_REGISTER, isRegister, REGISTER_COUNT } from '../../vm/words.ts';
import { type Block, type Expression, getOperator, getRequired, runWorklist, type Statement } from './ir.ts';
import { createEdgeCounter, DECOMPILE_PROGRESS, type LiftedRoutine } from './routines.ts';

/** A routine and its context-independent analysis results. Sets of registers are bit masks. */
export interface Routine extends LiftedRoutine {
  /** The summary for each constant callback. The key `undefined` has the summary of the generated function. */
  readonly summaries: Map<number | undefined, Summary>;
  readonly callers: Set<Summary>;
  callbackRegister?: number;
  /** The routines that callers pass in `callbackRegister`. */
  readonly callbacks: Set<number>;
  wideParameters: number;
  /** Set by `computeSignatures`. */
  results: number;
}

export interface Summary {
  readonly routine: Routine;
  readonly callback?: number;
  readonly callSites: Map<Statement, CallSite>;
  clobbers: number;
  wideResults: number;
  /** Set by `computeSignatures`. */
  parameters: number;
}

export interface CallSite {
  readonly isIndirect: boolean;
  readonly callees: readonly Summary[];
}

// An abstract value is an operand word (a constant, or the entry value of a register), `NARROW_VALUE` or `WIDE_VALUE`.
const NARROW_VALUE = -1;
const WIDE_VALUE = -2;
const isConstant = (value: number): boolean => value >= 0 && !isRegister(value);

export function getGeneralSummary(routine: Routine): Summary {
  return getRequired(routine.summaries, undefined);
}

/** `unknownCallees` are the assumed destinations of every unresolved indirect call. */
export function* computeCallEffects(
  liftedRoutines: ReadonlyMap<number, LiftedRoutine>,
  unknownCallees: readonly number[],
): Task<Map<number, Routine>> {
  const routines = new Map<number, Routine>();
  const pendingSummaries = new Set<Summary>();
  const countEdge = createEdgeCounter();
  const enqueueAll = (summaries: Iterable<Summary>): void => {
    for (const summary of summaries) pendingSummaries.add(summary);
  };
  const getSummary = (routine: Routine, callback?: number): Summary => {
    let summary = routine.summaries.get(callback);
    if (!summary) {
      summary = { routine, callback, callSites: new Map(), clobbers: 0, wideResults: 0, parameters: 0 };
      routine.summaries.set(callback, summary);
      pendingSummaries.add(summary);
    }
    return summary;
  };
  for (const [address, liftedRoutine] of liftedRoutines) {
    const routine: Routine = {
      ...liftedRoutine,
      summaries: new Map(),
      callers: new Set(),
      callbacks: new Set(),
      wideParameters: 0,
      results: 0,
    };
    routines.set(address, routine);
    getSummary(routine);
  }
  const isCallable = (address: number): boolean =>
    routines.has(address) && routines.get(address)?.graph.stackEffect === undefined;
  const addCallbacks = (routine: Routine, addresses: readonly number[]): void => {
    const { size } = routine.callbacks;
    for (const address of addresses) routine.callbacks.add(address);
    if (routine.callbacks.size > size) pendingSummaries.add(getSummary(routine));
  };

  const analyzeSummary = (summary: Summary): void => {
    const { routine, callback } = summary;
    const entryState = range(FIRST_REGISTER, FIRST_REGISTER + REGISTER_COUNT);
    if (callback !== undefined && routine.callbackRegister !== undefined)
      entryState[routine.callbackRegister] = callback;
    const isWide = (value: number): boolean =>
      value === WIDE_VALUE ||
      (isRegister(value) && (routine.wideParameters & (1 << (value - FIRST_REGISTER))) !== 0);
    const joinValues = (a: number, b: number): number =>
      a === b ? a : isWide(a) || isWide(b) ? WIDE_VALUE : NARROW_VALUE;
    const evaluateValue = (expression: Expression, state: readonly number[]): number => {
      if (expression.kind === 'constant') return expression.value;
      if (expression.kind === 'variable') return state[expression.id];
      const operator = getOperator(expression);
      const keepsWidth = operator === '&' || operator === '|' || operator === '%';
      const hasWideOperand =
        keepsWidth && expression.operands.some((operand) => isWide(evaluateValue(operand, state)));
      return hasWideOperand || operator === 'load' || operator === 'pop' ? WIDE_VALUE : NARROW_VALUE;
    };
    /** Lists the routines that `value` can be the address of. */
    const listDestinations = (value: number, table: readonly number[] = []): readonly number[] => {
      if (isConstant(value)) return [value];
      if (isRegister(value) && routine.callbackRegister === undefined) {
        routine.callbackRegister = value - FIRST_REGISTER;
        enqueueAll(routine.callers);
      }
      if (value - FIRST_REGISTER === routine.callbackRegister) return [...routine.callbacks];
      return table.length > 0 ? table : unknownCallees;
    };
    const enterCallee = (address: number, state: readonly number[]): Summary => {
      const callee = getRequired(routines, address);
      countEdge();
      callee.callers.add(summary);
      const wideParameters = callee.wideParameters | createMask((register) => isWide(state[register]));
      if (wideParameters !== callee.wideParameters) enqueueAll(callee.summaries.values());
      callee.wideParameters = wideParameters;
      if (callee.callbackRegister === undefined) return getSummary(callee);
      const argument = state[callee.callbackRegister];
      addCallbacks(callee, listDestinations(argument));
      return getSummary(callee, isConstant(argument) && isCallable(argument) ? argument : undefined);
    };
    const applyCall = (statement: Statement, destination: number, state: number[]): void => {
      const table = routine.graph.nodes.get(statement.addresses[0])?.destinations;
      const callees = listDestinations(destination, table)
        .filter(isCallable)
        .map((address) => enterCallee(address, state));
      summary.callSites.set(statement, {
        isIndirect: !isConstant(destination) || callees.length === 0,
        callees,
      });
      for (let register = 0; register < REGISTER_COUNT; register++) {
        const values = callees.map(({ clobbers, wideResults }) =>
          clobbers & (1 << register)
            ? wideResults & (1 << register)
              ? WIDE_VALUE
              : NARROW_VALUE
            : state[register],
        );
        if (values.length > 0) state[register] = values.reduce(joinValues);
      }
    };

    let { clobbers, wideResults } = summary;
    const states = new Map<Block, readonly number[]>([[routine.blocks[0], entryState]]);
    runWorklist(states.keys(), (block, enqueue) => {
      const state = [...getRequired(states, block)];
      for (const statement of block.statements) {
        const {
          targets: [target],
          value,
        } = statement;
        if (target !== undefined) state[target] = evaluateValue(value, state);
        else if (value.kind === 'operation' && value.operator === 'call')
          applyCall(statement, evaluateValue(value.operands[0], state), state);
        else if (getOperator(value) === 'return') {
          clobbers |= createMask((register) => state[register] !== entryState[register]);
          wideResults |= createMask((register) => isWide(state[register]));
        }
      }
      for (const successor of block.successors) {
        const previousState = states.get(successor);
        const joinedState =
          previousState?.map((value, variable) => joinValues(value, state[variable] ?? value)) ?? state;
        if (previousState?.every((value, variable) => value === joinedState[variable])) continue;
        states.set(successor, joinedState);
        enqueue(successor);
      }
    });
    // The general summary must include the `clobbers` and `wideResults` of every specialised summary.
    for (const updatedSummary of [summary, getSummary(routine)]) {
      if (clobbers & ~updatedSummary.clobbers || wideResults & ~updatedSummary.wideResults)
        enqueueAll(routine.callers);
      updatedSummary.clobbers |= clobbers;
      updatedSummary.wideResults |= wideResults;
    }
  };

  while (pendingSummaries.size > 0) {
    for (const summary of pendingSummaries) {
      pendingSummaries.delete(summary);
      analyzeSummary(summary);
      yield DECOMPILE_PROGRESS;
    }
    for (const routine of routines.values())
      if (routine.callbackRegister !== undefined && routine.callbacks.size === 0)
        addCallbacks(routine, unknownCallees);
  }
  return routines;
}

function createMask(includesRegister: (register: number) => boolean): number {
  let mask = 0;
  for (let register = 0; register < REGISTER_COUNT; register++)
    if (includesRegister(register)) mask |= 1 << register;
  return mask;
}

/** Lists the registers in `mask`, in increasing order. */
export function listRegisters(mask: number): number[] {
  return range(REGISTER_COUNT).filter((register) => mask & (1 << register));
}
