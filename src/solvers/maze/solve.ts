import type { Task } from '../../common/task.ts';
import type { SearchNode } from '../../world/room-search.ts';
import type { Plan } from '../plan.ts';
import { findRoute, followRoute } from '../routes.ts';

export interface MazeFindings {
  /** The title that the maze's rooms share. */
  readonly title: string;
  /** The exits from the first maze room on the route to `codeRoom`. */
  readonly exits: readonly string[];
  /** Address of the room that prints the code. */
  readonly codeRoom: number;
}

/** The approach `route` has already reached the code, so this mainly records the exits taken. */
export function* solveMaze(plan: Plan, { route }: SearchNode): Task<MazeFindings> {
  const { state } = plan;
  const { title } = state.room;
  const exits = plan.actions
    .slice(plan.actions.length - route.length)
    .flatMap((action) =>
      action.kind === 'command' && state.readRoomAt(action.room).title === title ? action.text : [],
    );

  // The code depends on the path, so after a write to the room word only a second traversal prints the correct code.
  const isCodeUnverified = plan.referenceRun?.codes.every(({ code }) => code !== plan.codes.at(-1)?.code);
  const retryRoute =
    isCodeUnverified && (yield* findRoute(state, ({ output }) => plan.hasNewCode(output) && 'best'));
  if (retryRoute && !retryRoute.isOneWay) followRoute(plan, retryRoute);
  return { title, exits, codeRoom: state.roomAddress };
}
