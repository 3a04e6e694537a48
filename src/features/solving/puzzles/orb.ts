import { formatCount } from '../../../common/text.ts';
import { getOrbLocation, ORB, type OrbFindings } from '../../../solvers/orb/solve.ts';
import { INVENTORY_LOCATION, NULL_LOCATION } from '../../../world/records.ts';
import { hasSeenItem, type PlayerKnowledge } from '../knowledge.ts';
import type { Hint, HintProvider } from './hint-provider.ts';
import { renderOrbClues } from './orb-clues.ts';
import { findGrid, rebuildTraversal } from './orb-traversal.ts';

export const orbHintProvider: HintProvider<OrbFindings> = {
  puzzleName: 'orb',
  isSeen: (knowledge) => hasSeenItem(knowledge, ORB),
  createHint,

  getSubgoalHint({ frontierRoom }, knowledge) {
    const isOpen = getOrbLocation(knowledge.state) === NULL_LOCATION;
    if (!isOpen || frontierRoom === undefined || frontierRoom !== findGrid(knowledge)?.door.room)
      return undefined;
    return { obstacleText: 'The orb has done its work, and the door is unlocked.' };
  },

  renderClues: renderOrbClues,

  explainWrongCode: ({ mirrored }) =>
    mirrored ? 'it depends on how the last door was opened, which was probably by a short cut' : undefined,
};

function createHint({ grid, path }: OrbFindings, knowledge: PlayerKnowledge, commands: string): Hint {
  const { state, rooms } = knowledge;
  const { tiles, start, door, targetWeight } = grid;
  const startRoomName = rooms.get(start.room)?.name;
  const unvisitedCount = tiles.filter(({ room }) => !rooms.has(room)).length;
  const goalText = rooms.has(door.room)
    ? `The orb starts at ${start.symbol}, and the door asks for ${targetWeight}. What is on the floors between them changes the orb as you carry it.`
    : `The number ${start.symbol} in ${startRoomName} belongs to the orb. Explore the rooms beyond with empty hands, and note what each one shows.`;
  const explorationSuggestion =
    unvisitedCount > 0 ? ' Visit every room first: the map then shows the whole grid.' : '';
  const weights = path.filter((_, index) => index % 2 === 1).map(({ weight }) => weight);
  const { stepCount = 0, weight } = rebuildTraversal(grid, knowledge).traversal ?? {};
  const isOnShortestPath =
    getOrbLocation(state) === INVENTORY_LOCATION &&
    path[stepCount - 1]?.tile.room === state.roomAddress &&
    path[stepCount - 1].weight === weight;
  const revealedCount = Math.ceil(weights.length / 2);
  const attemptText = isOnShortestPath
    ? 'You are on the right track with the orb so far.'
    : `The orb cannot come out right from here. Take it back to ${startRoomName} to start again.`;
  return {
    statusText: stepCount > 0 && getOrbLocation(state) === INVENTORY_LOCATION ? attemptText : undefined,
    steps: [
      { id: 'goal', text: goalText },
      {
        id: 'rules',
        text: `The orb has a weight, which starts at ${start.symbol}. Carrying it over a sign and then onto a number does that sum to it. It must arrive at the far corner weighing what is asked there, and that room's own number counts. \`/clues\` does the sums as you walk.`,
      },
      {
        id: 'length',
        text: `Only the shortest way will do, and it takes ${formatCount(path.length, 'step')}. It may cross a room twice, but it may not go back to ${startRoomName}, or touch the far corner before the end.${explorationSuggestion}`,
      },
      {
        id: 'method',
        text: `That makes ${formatCount(weights.length, 'sum')}. Work backwards from the far corner to see what the orb could weigh before the last one, or write a breadth-first search over pairs of room and weight.`,
      },
      {
        id: 'first weights',
        text: `On the right way, the orb's first weights are ${[start.symbol, ...weights.slice(0, revealedCount)].join(', ')}.`,
      },
      {
        id: 'all weights',
        text: `From start to finish, its weights are ${[start.symbol, ...weights].join(', ')}.`,
      },
    ],
    answer: isOnShortestPath
      ? `\`${path
          .slice(stepCount)
          .map(({ exit }) => exit)
          .join('; ')}\``
      : commands,
  };
}
