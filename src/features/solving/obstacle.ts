// Identifies the player's current obstacle: the leading subgoals of a plan that `/hint` describes and `/solve next`
// plays.

import { minBy } from 'es-toolkit';
import {
  findSolveSubgoal,
  getPuzzleFindings,
  type Plan,
  type ReferenceRun,
  type Subgoal,
} from '../../solvers/plan.ts';
import type { WorldState } from '../../world/world-state.ts';
import { type Frontier, findFrontier } from './hints/directions.ts';
import type { PlayerKnowledge } from './knowledge.ts';
import type { SubgoalHint } from './puzzles/hint-provider.ts';
import { HINT_PROVIDERS } from './puzzles/hint-providers.ts';

interface ObstacleExtent {
  /** Key of the obstacle's hint progress, which is written to saves. Constant until the obstacle is cleared. */
  readonly id: string;
  /** The subgoal that clears the obstacle. */
  readonly lastSubgoal: Subgoal;
}

export interface Obstacle extends ObstacleExtent {
  readonly nextSubgoal: Subgoal;
  /** Address of the room in which `nextSubgoal` is performed. */
  readonly targetRoom: number;
  /** Defined if `targetRoom` has not been visited. */
  readonly frontier?: Frontier;
  /** Address of a visited room that the plan passes and that requires a light. */
  readonly darkRoom?: number;
  readonly subgoalHints: readonly SubgoalHint[];
}

/** Returns undefined if `plan` has no subgoal. */
export function findObstacle(
  plan: Plan,
  knowledge: PlayerKnowledge,
  referenceRun: ReferenceRun,
): Obstacle | undefined {
  const { rooms } = knowledge;
  // Skip `approach` subgoals that end in a visited room: the player has already found that puzzle.
  const nextSubgoal = plan.subgoals.find(
    ({ kind, state }) => kind !== 'approach' || !rooms.has(state.roomAddress),
  );
  if (!nextSubgoal) return undefined;
  if (nextSubgoal.kind === 'solve')
    return {
      id: nextSubgoal.puzzleName,
      nextSubgoal,
      lastSubgoal: nextSubgoal,
      targetRoom: nextSubgoal.state.roomAddress,
      subgoalHints: [],
    };

  const actions = plan.actions.slice(0, nextSubgoal.actionCount);
  const lastAction = actions.at(-1);
  // For a `use` subgoal, the target is the room in which the command is entered, even if the command moves the player.
  const targetRoom =
    nextSubgoal.kind === 'use' && lastAction?.kind === 'command'
      ? lastAction.room
      : nextSubgoal.state.roomAddress;
  const frontier = rooms.has(targetRoom) ? undefined : findFrontier(actions, knowledge);

  const subgoalHints: SubgoalHint[] = [];
  const extents: ObstacleExtent[] = [];
  for (const { puzzleName, getSubgoalHint } of HINT_PROVIDERS) {
    const itemSubgoal = { subgoal: nextSubgoal, frontierRoom: frontier?.room };
    const subgoalHint = getSubgoalHint(itemSubgoal, knowledge, getPuzzleFindings(puzzleName, referenceRun));
    const lastSubgoal = findSolveSubgoal(puzzleName, plan);
    if (subgoalHint) subgoalHints.push(subgoalHint);
    if (subgoalHint?.isPartOfPuzzle && lastSubgoal) extents.push({ id: puzzleName, lastSubgoal });
  }

  // An item that only produces a code is unrelated to darkness.
  const isForCode = 'item' in nextSubgoal && referenceRun.codes.some(({ name }) => name === nextSubgoal.item);
  const darkRoom = isForCode ? undefined : findDarkRoomOnRoute(plan, knowledge);
  const lightSubgoal = darkRoom && plan.subgoals.find(({ state }) => !isDark(state.withRoom(darkRoom)));
  if (lightSubgoal) extents.push({ id: 'darkness', lastSubgoal: lightSubgoal });

  const extent = minBy(extents, ({ lastSubgoal }) => lastSubgoal.actionCount) ?? {
    id: 'item' in nextSubgoal ? `item ${nextSubgoal.item}` : `route to ${nextSubgoal.puzzleName}`,
    lastSubgoal: findLastImmediateUse(nextSubgoal, plan),
  };
  return { ...extent, nextSubgoal, targetRoom, frontier, darkRoom, subgoalHints };
}

/** Whether the current room of `state` requires a light that the player does not have. */
export function isDark(state: WorldState): boolean {
  const { descriptions } = state.room;
  return descriptions.length === 2 && state.simulateCommand('look').output.includes(descriptions[0]);
}

function findDarkRoomOnRoute({ actions }: Plan, { state, rooms }: PlayerKnowledge): number | undefined {
  const routeRooms = new Set(actions.flatMap((action) => (action.kind === 'command' ? action.room : [])));
  return [...routeRooms].find((room) => rooms.has(room) && isDark(state.withRoom(room)));
}

/** Extends `subgoal` over the item uses that directly follow it, such as using the item that it takes. */
function findLastImmediateUse(subgoal: Subgoal, plan: Plan): Subgoal {
  const successor = plan.subgoals[plan.subgoals.indexOf(subgoal) + 1];
  const isImmediateUse =
    (successor?.kind === 'use' || successor?.kind === 'switch') &&
    successor.actionCount === subgoal.actionCount + 1;
  return isImmediateUse ? findLastImmediateUse(successor, plan) : subgoal;
}
