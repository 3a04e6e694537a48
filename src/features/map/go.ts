import { findClosestWord } from '../../common/spelling.ts';
import type { Task } from '../../common/task.ts';
import { createLine, formatCount, parseInlineMarkup } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { Game } from '../../game/game.ts';
import { playCommands, requireWorldState } from '../../game/turns.ts';
import { parseDirection } from '../adventure/movement-phrases.ts';
import { stripArticle } from '../adventure/names.ts';
import type { Command, CommandOutput } from '../command.ts';
import { buildCurrentMapModel, requireMapModel } from './current-model.ts';
import { findMatchingNodes, findNodesByExitOrDescription, isSingleLetter } from './matching.ts';
import type { MapModel, MapNode } from './model/map-model.ts';
import { findRoute } from './model/route.ts';

export function createGoCommand(game: Game): Command {
  return {
    name: 'go',
    usage: 'PLACE',
    summary: 'Walk to a visited room, by name or by a word from it',
    details: [
      'It takes the shortest route through visited rooms to the nearest match: a title, item or note, or else an exit or a word of the description. A letter from the map picks one room of several, as in `/go cave b`. A letter alone means a room of the area that you are in.',
      'The route is tried on a copy of the game first, and one `/undo` reverts the whole walk.',
    ],
    complete: () => listSearchTerms(buildCurrentMapModel(game)?.nodes ?? []),
    run(argument) {
      requireWorldState(game);
      const mapModel = requireMapModel(game);
      const label = `/go ${argument}`;
      const noun = stripArticle(argument.toLowerCase());
      for (const query of [argument, noun]) {
        const namedNodes = findMatchingNodes(query, mapModel);
        if (namedNodes.length > 0) return walkToNearestNode(game, namedNodes, label);
      }
      const mentioningNodes = findRoomsMentioning(game, noun, mapModel);
      if (mentioningNodes.length > 0)
        return walkToNearestNode(game, mentioningNodes, label, ` (it mentions "${noun}")`);
      if (isSingleLetter(argument))
        throw new UserError(formatUnknownLetterError(argument.toUpperCase(), mapModel));
      const direction = parseDirection(argument.toLowerCase());
      if (direction) throw new UserError(`\`/go\` takes a room. To move one step, type \`${direction}\`.`);
      const suggestion = findClosestWord(argument.toLowerCase(), listSearchTerms(mapModel.nodes));
      const hint = suggestion ? `Did you mean \`/go ${suggestion}\`?` : '`/map` shows where you have been.';
      throw new UserError(`No room that you have visited matches "${argument}". ${hint}`);
    },
  };
}

/** Returns the rooms that have `word` in an exit or in the description. */
function findRoomsMentioning(game: Game, word: string, mapModel: MapModel): MapNode[] {
  // Skip directions and words shorter than three characters, which match almost every room.
  if (parseDirection(word) || !/^\S{3,}$/.test(word)) return [];
  return findNodesByExitOrDescription(word, mapModel, ({ address }) => getSeenDescription(game, address));
}

/**
 * Returns the description of the room at `roomAddress`. A dark room has an unlit and a lit description, and each is
 * included only if it occurs in the transcript.
 */
function getSeenDescription(game: Game, roomAddress: number): string {
  const { descriptions } = requireWorldState(game).readRoomAt(roomAddress);
  if (descriptions.length === 1) return descriptions[0];
  const entries = game.history.playerRecord.transcript.getEntries();
  return descriptions
    .filter((description) =>
      entries.some((entry) => entry.source === 'game' && entry.text.includes(description)),
    )
    .join('\n');
}

function* walkToNearestNode(
  game: Game,
  nodes: readonly MapNode[],
  label: string,
  nameSuffix = '',
): Task<CommandOutput> {
  const targetNames = new Map(nodes.map((node) => [node.address, node.name]));
  const route = yield* findRoute(
    game.history.playerRecord.roomGraph,
    requireWorldState(game),
    new Set(targetNames.keys()),
  );
  if (!route) {
    const targetName =
      nodes.length === 1 ? nodes[0].name : [...new Set(nodes.map(({ title }) => title))].join(' or ');
    throw new UserError(
      `There is no safe way from here to ${targetName} through rooms that you have visited.`,
    );
  }

  const { exits, destination } = route;
  const name = `${targetNames.get(destination)}${nameSuffix}`;
  if (exits.length === 0) return [createLine(`You are already in ${name}.`)];
  if (!(yield* playCommands(game, label, exits))) return undefined;
  return [
    createLine(
      `Walked to ${name} in ${formatCount(exits.length, 'step')}. `,
      parseInlineMarkup('`/undo` reverts the walk.'),
    ),
  ];
}

function formatUnknownLetterError(letter: string, { nodes, focus }: MapModel): string {
  const otherAreaNode = nodes.findLast((node) => node.letter === letter);
  const hint = otherAreaNode
    ? `Name the area too, as in \`/go ${otherAreaNode.name}\`.`
    : '`/map` shows where you have been.';
  return `You have visited no room ${letter} in ${focus?.title ?? 'this area'}. ${hint}`;
}

function listSearchTerms(nodes: readonly MapNode[]): string[] {
  const terms = nodes.flatMap(({ title, items, notes }) => [title, ...items, ...notes]);
  return [...new Set(terms.map((term) => term.toLowerCase()))];
}
