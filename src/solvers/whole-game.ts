// Greedy planner for the whole game. In priority order: the nearest action that produces a new item or code, then a
// puzzle, then an irreversible move.

import type { Task } from '../common/task.ts';
import { Machine } from '../vm/machine.ts';
import { findCodes, parseRoomTitle } from '../world/format.ts';
import type { SearchNode } from '../world/room-search.ts';
import { findWorldAddresses } from '../world/world-addresses.ts';
import { WorldState } from '../world/world-state.ts';
import { findUsefulItem, hasItemToTake, takeItemAfterRoute, tryUseAnyItem } from './item-actions.ts';
import { type FoundCode, Plan, type ReferenceRun } from './plan.ts';
import { type Puzzle, solveViaRoute } from './puzzle.ts';
import { findPuzzleByName, PUZZLES, RESERVED_ITEMS } from './puzzles.ts';
import { findRoute, followRoute } from './routes.ts';
import { captureSolverFailure, SOLVER_PROGRESS, SolverError } from './solver-error.ts';

/** Each round completes one subgoal. The original game takes about 30. */
const MAX_ROUNDS = 500;
/** The original game executes about 700,000 instructions before its first prompt. */
const BOOT_INSTRUCTION_LIMIT = 20_000_000;
const BOOT_SLICE_INSTRUCTIONS = 250_000;

const STARTUP_CODE_NAMES = ['welcome', 'self-test'];

export const NO_ROUTE_MESSAGE = 'There is no way to the end from here.';
const NOT_ADVENTURE_MESSAGE = 'This program is not an adventure, so there is nothing to solve.';

/** Extends `plan` until it wins the game or, if `targetCode` is given, finds that code. */
export function* planToEnd(plan: Plan, targetCode?: string): Task<void> {
  for (const item of RESERVED_ITEMS) plan.skippedItems.add(item);
  for (let round = 0; !plan.hasWon && !(targetCode && plan.hasCode(targetCode)); round++) {
    if (round === MAX_ROUNDS)
      throw new SolverError('The search exceeded its round limit without reaching the end.');
    const hasAdvanced =
      tryUseAnyItem(plan) ||
      (yield* completeNearestSubgoal(plan)) ||
      (yield* solveOneWayPuzzle(plan)) ||
      (yield* tryUseItemInAnyRoom(plan));
    if (!hasAdvanced) throw new SolverError(NO_ROUTE_MESSAGE);
  }
}

/** Takes the nearest item or, if there is none, solves the nearest puzzle. */
function* completeNearestSubgoal(plan: Plan): Task<boolean> {
  const findPuzzleAtNode = (node: SearchNode): Puzzle | undefined =>
    PUZZLES.find((puzzle) => !puzzle.isOneWay && puzzle.isAtNode(node, plan));
  // Carrying a reserved item means that its puzzle is in progress, so that puzzle takes priority.
  const isPuzzleInProgress = plan.state.inventory.some(({ name }) => RESERVED_ITEMS.includes(name));
  const route = yield* findRoute(plan.state, (node) =>
    isPuzzleInProgress || hasItemToTake(plan, node)
      ? 'best'
      : findPuzzleAtNode(node) !== undefined && 'fallback',
  );
  if (!route) return false;
  const puzzle = findPuzzleAtNode(route);
  if (puzzle) yield* solveViaRoute(puzzle, plan, route);
  else takeItemAfterRoute(plan, route);
  return true;
}

function* solveOneWayPuzzle(plan: Plan): Task<boolean> {
  for (const puzzle of PUZZLES.filter(({ isOneWay }) => isOneWay)) {
    const route = yield* findRoute(plan.state, (node) => puzzle.isAtNode(node, plan) && 'best');
    if (!route) continue;
    // `prepare` may move the player to rooms with more items, which later rounds take.
    if (!puzzle.prepare?.(plan)) yield* solveViaRoute(puzzle, plan, route);
    return true;
  }
  return false;
}

/** Has the lowest priority, because it simulates every carried item in every room. */
function* tryUseItemInAnyRoom(plan: Plan): Task<boolean> {
  const route = yield* findRoute(
    plan.state,
    ({ state }) => findUsefulItem(plan, state) !== undefined && 'best',
  );
  if (route) followRoute(plan, route);
  return route !== undefined && tryUseAnyItem(plan);
}

/** Boots `image` and plans to the end of the game. */
export function* computeReferenceRun(image: Uint16Array): Task<ReferenceRun> {
  const machine = new Machine(image);
  let stop = machine.run(BOOT_SLICE_INSTRUCTIONS);
  while (stop.kind === 'budget' && machine.steps < BOOT_INSTRUCTION_LIMIT) {
    yield SOLVER_PROGRESS;
    stop = machine.run(BOOT_SLICE_INSTRUCTIONS);
  }
  const output = machine.takeOutput().toString();
  const addresses = stop.kind === 'input' && parseRoomTitle(output) ? findWorldAddresses(machine) : undefined;
  if (!addresses)
    return {
      codes: [],
      missingCodeNames: [],
      actions: [],
      subgoals: [],
      failure: NOT_ADVENTURE_MESSAGE,
      uncertaintyReason: NOT_ADVENTURE_MESSAGE,
    };

  const startupCodes = nameStartupCodes(output);
  const plan = new Plan(
    new WorldState(machine, addresses),
    startupCodes.map(({ code }) => code),
  );
  const failure = yield* captureSolverFailure(planToEnd(plan));
  const missingCodeNames = STARTUP_CODE_NAMES.filter(
    (name) => !startupCodes.some((code) => code.name === name),
  );
  const missingCodeReason =
    missingCodeNames.length > 0
      ? `This binary skips part of its start-up, so it prints no ${missingCodeNames.join(' or ')} code.`
      : undefined;
  const { actions, subgoals } = plan;
  const ambiguities = subgoals.flatMap(
    (subgoal) =>
      (subgoal.kind === 'solve' &&
        findPuzzleByName(subgoal.puzzleName)?.describeAmbiguity?.(subgoal.findings)) ||
      [],
  );
  return {
    codes: [...startupCodes, ...plan.codes],
    missingCodeNames,
    actions,
    subgoals,
    failure,
    uncertaintyReason: failure ?? missingCodeReason ?? ambiguities[0],
  };
}

/** Names each code in the start-up `output` by whether it precedes or follows the announcement of the self-test. */
function nameStartupCodes(output: string): FoundCode[] {
  const [banner] = output.split(/\btest(?:ing)?\b/i, 1);
  const [welcomeName, selfTestName] = STARTUP_CODE_NAMES;
  return findCodes(output).map((code) => ({
    name: banner.includes(code) ? welcomeName : selfTestName,
    code,
    mirrored: false,
  }));
}
