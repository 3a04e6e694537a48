import { createLine, createSpan, formatTable, type Line } from '../../../common/text.ts';
import type { MazeFindings } from '../../../solvers/maze/solve.ts';
import type { KnownRoom, PlayerKnowledge } from '../knowledge.ts';
import type { HintProvider, HintStep } from './hint-provider.ts';

const OBSTACLE_TEXT = 'These rooms only look alike: the map tells them apart by letter.';
const STRATEGY_STEP: HintStep = {
  id: 'strategy',
  text: 'In a maze, the opposite exit may not lead back the way you came. Try each exit in turn, and `/undo` any that ends badly. `/clues` lists those that you have not tried.',
};

export const mazeHintProvider: HintProvider<MazeFindings> = {
  puzzleName: 'maze',
  isSeen: (knowledge, referenceFindings) => listVisitedMazeRooms(knowledge, referenceFindings).length > 0,

  createHint: (_, __, commands) => ({
    steps: [
      { id: 'explore', text: `There is a code to be found in the maze. ${OBSTACLE_TEXT}` },
      STRATEGY_STEP,
    ],
    answer: commands,
  }),

  getSubgoalHint({ frontierRoom }, knowledge, referenceFindings) {
    const room = frontierRoom === undefined ? undefined : knowledge.rooms.get(frontierRoom);
    if (!room || !listVisitedMazeRooms(knowledge, referenceFindings).includes(room)) return undefined;
    return {
      obstacleText: `There is more to find in the maze. ${OBSTACLE_TEXT}`,
      strategyStep: STRATEGY_STEP,
      isPartOfPuzzle: true,
    };
  },

  renderClues(knowledge, referenceFindings): Line[] | undefined {
    const rooms = listVisitedMazeRooms(knowledge, referenceFindings);
    const currentRoom = knowledge.rooms.get(knowledge.state.roomAddress);
    const isExplored = referenceFindings !== undefined && knowledge.rooms.has(referenceFindings.codeRoom);
    if (rooms.length === 0 || (isExplored && !rooms.some((room) => room === currentRoom))) return undefined;
    const rows = rooms
      .filter(({ untriedExits }) => untriedExits.length > 0)
      .sort((a, b) => Number(b === currentRoom) - Number(a === currentRoom))
      .map((room) => [
        createSpan(
          room === currentRoom ? 'strong' : 'dim',
          `${room === currentRoom ? '@' : ' '} ${room.letter}`,
        ),
        createSpan('exit', room.untriedExits.join(' ')),
      ]);
    return rows.length > 0
      ? [createLine(`Untried in ${rooms[0].title}:`), ...formatTable(rows)]
      : [createLine('Every exit has been tried.')];
  },

  explainWrongCode: ({ command }) =>
    command.startsWith('use ')
      ? undefined
      : 'it depends on the way taken to it, which was probably skipped by writing the room word',
};

/**
 * Returns an empty list until two rooms with the maze's title have been visited, because a single room does not reveal
 * that a maze exists.
 */
function listVisitedMazeRooms({ rooms }: PlayerKnowledge, referenceFindings?: MazeFindings): KnownRoom[] {
  const sameTitleRooms = [...rooms.values()].filter(({ title }) => title === referenceFindings?.title);
  return sameTitleRooms.length > 1 ? sameTitleRooms : [];
}
