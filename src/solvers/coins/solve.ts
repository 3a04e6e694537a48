import type { Task } from '../../common/task.ts';
import { INVENTORY_LOCATION, type Item, NULL_LOCATION } from '../../world/records.ts';
import type { SearchNode } from '../../world/room-search.ts';
import type { WorldState } from '../../world/world-state.ts';
import { fetchItems, walkToNearest } from '../item-actions.ts';
import type { Plan } from '../plan.ts';
import { SOLVER_PROGRESS, SolverError } from '../solver-error.ts';
import { BLANK, countBlanks, findEquation, generatePermutations, isEquationSatisfied } from './equation.ts';

export interface Coin {
  readonly name: string;
  readonly value: number;
}

export interface CoinsFindings {
  /** The equation, with one blank for each of `coins`. */
  readonly equation: string;
  /** In placement order. */
  readonly coins: readonly Coin[];
  /** True if incorrectly placed coins had to be recovered first. */
  readonly wasReset: boolean;
}

/** Limits the exhaustive search: 9 coins have 362,880 permutations. */
const MAX_COINS = 9;

export const isCoin = ({ name }: Pick<Item, 'name'>): boolean => /\bcoin$/.test(name);

/** A placed coin has the location `NULL_LOCATION`. */
export function hasPlacedAllCoins({ items }: WorldState): boolean {
  return items.some(isCoin) && items.filter(isCoin).every(({ location }) => location === NULL_LOCATION);
}

export function isUnsolvedEquationRoom({ state }: Pick<SearchNode, 'state'>): boolean {
  return findEquation(state.room)?.includes(BLANK) ?? false;
}

export function* solveCoins(plan: Plan): Task<CoinsFindings> {
  for (const wasReset of [false, true]) {
    yield* collectCoins(plan);
    const equation = findEquation(plan.state.room) ?? '';
    const names = plan.state.inventory.filter(isCoin).map(({ name }) => name);
    if (names.length !== countBlanks(equation) || names.length > MAX_COINS) break;

    const coins = yield* findCoinOrder(
      equation,
      names.map((name) => ({ name, value: probeCoinValue(name, plan.state, equation) })),
    );
    const isPartlyFilled = names.length < plan.state.items.filter(isCoin).length;
    if (!coins && !isPartlyFilled) break;
    // If no order satisfies the equation, filling the remaining blanks in any order makes the game return all coins.
    plan.playCommands(...(coins?.map(({ name }) => name) ?? names).map((name) => `use ${name}`));
    if (coins && hasPlacedAllCoins(plan.state)) return { equation, coins, wasReset };
  }
  throw new SolverError('No order of the coins satisfies both the equation and the door.');
}

function* collectCoins(plan: Plan): Task<void> {
  const isMissing = (item: Item): boolean =>
    isCoin(item) && item.location !== INVENTORY_LOCATION && item.location !== NULL_LOCATION;
  while (plan.state.items.some(isMissing)) {
    if (!(yield* fetchItems(plan, isCoin)))
      throw new SolverError('A coin is somewhere that can no longer be reached.');
  }
  if (!(yield* walkToNearest(plan, isUnsolvedEquationRoom)))
    throw new SolverError('There is no way back to the equation.');
}

/**
 * Places coin `name` on a cloned VM and reads its digit from the equation, so the result does not depend on its
 * description.
 */
function probeCoinValue(name: string, state: WorldState, equation: string): number {
  const digit = findEquation(state.simulateCommand(`use ${name}`).state.room)?.[equation.indexOf(BLANK)];
  // If this was the last coin and the order was wrong, the blanks have been reset, and the result is NaN.
  return Number(digit);
}

function* findCoinOrder(equation: string, coins: readonly Coin[]): Task<Coin[] | undefined> {
  if (coins.some(({ value }) => Number.isNaN(value))) return undefined;
  for (const order of generatePermutations(coins)) {
    const values = order.map(({ value }) => value);
    if (isEquationSatisfied(equation, values)) return order;
    yield SOLVER_PROGRESS;
  }
  return undefined;
}
