import type { Task } from '../common/task.ts';
import type { Line } from '../common/text.ts';
import type { SearchNode } from '../world/room-search.ts';
import { getPuzzleFindings, type Plan } from './plan.ts';
import { followRoute, type Route } from './routes.ts';

/** Detection and solver for one puzzle. `Findings` is the result type of its solver. */
export interface Puzzle<Findings = unknown> {
  /** One lower-case word, which users type. */
  readonly name: string;
  /** An item that only this puzzle's solver may take, because carrying it has side effects. */
  readonly reservedItem?: string;
  /** True if solving it moves the player irreversibly, so the planner defers it until no other subgoal remains. */
  readonly isOneWay?: boolean;

  /** Whether the puzzle is present and unsolved at `node`. */
  isAtNode(node: SearchNode, plan: Plan): boolean;
  isSolved(plan: Plan): boolean;
  /** Adds the actions that are impossible after the puzzle is solved. Returns whether it added any. */
  prepare?(plan: Plan): boolean;
  /**
   * Extends `plan`, which has just reached the puzzle at `approachNode`. `referenceFindings` come from the reference
   * run.
   */
  solve(plan: Plan, approachNode: SearchNode, referenceFindings?: Findings): Task<Findings>;
  /** Explains why codes other than the solver's may also be correct, if they may. */
  describeAmbiguity?(findings: Findings): string | undefined;

  /** Renders `findings` as a worked solution. */
  explain(findings: Findings): Line[];
}

/** Extends `plan` along `route`, and then with the solution of `puzzle`. */
export function* solveViaRoute(puzzle: Puzzle, plan: Plan, route: Route): Task<void> {
  followRoute(plan, route);
  if (route.route.length > 0) plan.recordSubgoal({ kind: 'approach', puzzleName: puzzle.name });
  const findings = yield* puzzle.solve(plan, route, getPuzzleFindings(puzzle.name, plan.referenceRun));
  plan.recordSubgoal({ kind: 'solve', puzzleName: puzzle.name, findings });
}
