// Creates hint steps that direct the player without naming unvisited rooms or unseen items.

import type { Action, ReferenceRun } from '../../../solvers/plan.ts';
import { listDocumentItems } from '../../../solvers/reachability.ts';
import { exploreRooms, listReachableItems } from '../../../solvers/routes.ts';
import { INVENTORY_LOCATION, type Item, readDescription } from '../../../world/records.ts';
import { hasReadItem, type PlayerKnowledge, quoteRoomName } from '../knowledge.ts';
import type { HintStep } from '../puzzles/hint-provider.ts';

/** The last exit on a route that starts in a visited room. */
export interface Frontier {
  readonly room: number;
  readonly exit: string;
}

export function findFrontier(actions: readonly Action[], { rooms }: PlayerKnowledge): Frontier | undefined {
  const lastKnownAction = actions.findLast((action) => action.kind === 'command' && rooms.has(action.room));
  return lastKnownAction?.kind === 'command'
    ? { room: lastKnownAction.room, exit: lastKnownAction.text }
    : undefined;
}

/** Returns a step that names `room` and, unless `exit` is its only untried exit, a second step that names `exit`. */
export function createFrontierSteps({ room, exit }: Frontier, knowledge: PlayerKnowledge): HintStep[] {
  const { name = '', untriedExits = [] } = knowledge.rooms.get(room) ?? {};
  const quotedName = quoteRoomName(knowledge, room);
  const isCurrentRoom = room === knowledge.state.roomAddress;
  const isUntried = untriedExits.includes(exit);
  const exitText = isUntried ? 'an exit that you have not tried' : 'an exit that is worth another try now';
  const roomStep = {
    id: `frontier ${room}`,
    text: isCurrentRoom
      ? `This room has ${exitText}.`
      : `${quotedName} has ${exitText}. \`/go ${name}\` takes you there.`,
  };
  const exitStep = {
    id: `exit ${room} ${exit}`,
    text: `${isCurrentRoom ? 'Try' : `In ${quotedName}, try`} \`${exit}\`.`,
  };
  return isUntried && untriedExits.length === 1 ? [roomStep] : [roomStep, exitStep];
}

/** Finds a reachable document item whose description contains one of `keywords`. */
export function findDocumentItem(
  keywords: readonly string[],
  { state }: PlayerKnowledge,
  referenceRun: ReferenceRun,
): Item | undefined {
  const documentNames = listDocumentItems(referenceRun);
  return listReachableItems(state).find((item) => {
    if (!documentNames.includes(item.name)) return false;
    const descriptionWords = readDescription(state.machine.memory, item).toLowerCase().split(/\W+/);
    return keywords.some((keyword) => descriptionWords.includes(keyword));
  });
}

/** Returns the hint step that directs the player to the item, or no step if there is no route to it. */
export function createDocumentSteps({ name, location }: Item, knowledge: PlayerKnowledge): HintStep[] {
  const { state, rooms } = knowledge;
  const createSteps = (text: string): HintStep[] => [
    { id: `read ${name}`, text, isFollowed: hasReadItem(knowledge, name) },
  ];
  if (location === INVENTORY_LOCATION || location === state.roomAddress)
    return createSteps(`Something that you have come across is worth reading closely. Try \`look ${name}\`.`);
  if (rooms.has(location))
    return createSteps(
      `The ${name} in ${quoteRoomName(knowledge, location)} would be worth reading closely.`,
    );
  const frontier = findFrontierToRoom(location, knowledge);
  if (!frontier) return [];
  const [{ text }] = createFrontierSteps(frontier, knowledge);
  return createSteps(`Somebody has written about this, and you have not found it. ${text}`);
}

function findFrontierToRoom(room: number, { state, rooms }: PlayerKnowledge): Frontier | undefined {
  const frontiers = new Map<number, Frontier | undefined>();
  for (const { state: reachedState, from, route } of exploreRooms(state)) {
    if (!from || frontiers.has(reachedState.roomAddress)) continue;
    const step = { room: from.roomAddress, exit: route[route.length - 1] };
    frontiers.set(reachedState.roomAddress, rooms.has(step.room) ? step : frontiers.get(step.room));
    if (reachedState.roomAddress === room) break;
  }
  return frontiers.get(room);
}
