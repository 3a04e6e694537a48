import type { ControlFlow } from '../vm/opcodes.ts';

/**
 * Called after each instruction with its `flow` and the new `pc`; returns true to stop. It may be stateful, so use it
 * for one run only.
 */
export type StopCondition = (flow: ControlFlow, pc: number) => boolean;

export function createStepCountCondition(stepCount: number): StopCondition {
  let remainingSteps = stepCount;
  return () => --remainingSteps === 0;
}

export function createAddressCondition(address: number): StopCondition {
  return (_, pc) => pc === address;
}

/** Stops after `stepCount` instructions, counting a call and its callee as one. */
export function createStepOverCondition(stepCount: number): StopCondition {
  let remainingSteps = stepCount;
  let depth = 0;
  return (flow) => {
    depth = Math.max(0, depth + getDepthChange(flow));
    return depth === 0 && --remainingSteps === 0;
  };
}

/**
 * Stops when the current routine returns, or sooner if `isTarget` returns true. Its `depth` is the number of calls
 * that have started, and not returned, since the first step.
 */
export function createFrameBoundCondition(isTarget?: (pc: number, depth: number) => boolean): StopCondition {
  let depth = 0;
  return (flow, pc) => {
    depth += getDepthChange(flow);
    return depth < 0 || (isTarget?.(pc, depth) ?? false);
  };
}

function getDepthChange(flow: ControlFlow): number {
  return Number(flow === 'call') - Number(flow === 'return');
}
