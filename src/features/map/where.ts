import { findClosestWord } from '../../common/spelling.ts';
import type { Task } from '../../common/task.ts';
import { createLine, createSpan, type Line, parseInlineMarkup } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { Game } from '../../game/game.ts';
import { findEquation } from '../../solvers/coins/equation.ts';
import { isCoin } from '../../solvers/coins/solve.ts';
import { NULL_LOCATION } from '../../world/records.ts';
import type { WorldState } from '../../world/world-state.ts';
import type { Command } from '../command.ts';
import { getMapWorldState, requireMapModel } from './current-model.ts';
import { findMatchingItems, findMatchingNodes } from './matching.ts';
import type { MapModel, MapNode } from './model/map-model.ts';
import { findRoute } from './model/route.ts';

export function createWhereCommand(game: Game): Command {
  return {
    name: 'where',
    usage: 'ITEM',
    summary: 'Say where an item that you have seen is',
    details: ['Part of a name is enough: `/where key` answers for every key.'],
    complete: () => [...new Set(mapSeenItemNames(game).values())],
    *run(argument) {
      const mapModel = requireMapModel(game);
      const currentNames = mapSeenItemNames(game);
      const names = new Set(
        findMatchingItems(argument, [...currentNames.keys()]).map((name) => currentNames.get(name) ?? name),
      );
      if (names.size === 0) {
        const suggestion = findClosestWord(argument.toLowerCase(), [...currentNames.values()]);
        throw new UserError(
          `You have seen no item called "${argument}".${suggestion ? ` Did you mean \`/where ${suggestion}\`?` : ''}`,
        );
      }

      const lines: Line[] = [];
      for (const name of names)
        lines.push(
          createLine(createSpan('item', name), ': ', yield* renderItemLocation(game, mapModel, name)),
        );
      return lines;
    },
  };
}

function* renderItemLocation(game: Game, mapModel: MapModel, item: string): Task<Line> {
  const { nodes } = mapModel;
  const state = getMapWorldState(game) as WorldState;
  if (state.hasItem(item)) return createLine('you are carrying it.');

  const node = nodes.find(({ items }) => items.includes(item));
  if (node?.isCurrent) return createLine('it is here.');
  if (node)
    return createLine(
      'in ',
      createSpan('title', node.name),
      '.',
      yield* renderRouteHint(game, mapModel, node, item),
    );

  const monumentNode =
    isInSlot(item, state) && nodes.find(({ address }) => findEquation(state.readRoomAt(address)));
  if (monumentNode)
    return createLine(
      'in a slot ',
      monumentNode.isCurrent ? 'here' : createLine('in ', createSpan('title', monumentNode.name)),
      '.',
    );

  const lastRoomIndex = game.history.playerRecord.roomGraph.rooms.findLastIndex(({ items }) =>
    items.includes(item),
  );
  return createLine('gone from ', createSpan('title', nodes[lastRoomIndex].name), '.');
}

/** Suggests `/go` only if a route to `node` exists. It uses the room name if `item` also matches another room. */
function* renderRouteHint(game: Game, mapModel: MapModel, node: MapNode, item: string): Task<Line> {
  const { worldState: state, status, playerRecord } = game.history;
  if (!state || status.kind !== 'input') return [];
  const route = yield* findRoute(playerRecord.roomGraph, state, new Set([node.address]));
  if (!route) return createLine(' You know no safe way there.');
  const isItemUnambiguous = findMatchingNodes(item, mapModel).every((matchedNode) => matchedNode === node);
  return parseInlineMarkup(` \`/go ${isItemUnambiguous ? item : node.name}\` walks there.`);
}

/**
 * Maps the name of each item that the player has seen to its current name. A game changes an item by replacing it with
 * another that has the same noun, such as `empty lamp` with `lit lamp`.
 */
function mapSeenItemNames(game: Game): Map<string, string> {
  const state = getMapWorldState(game);
  if (!state) return new Map();
  const roomItemNames = game.history.playerRecord.roomGraph.rooms.flatMap(({ items }) => items);
  const seenNames = new Set([...roomItemNames, ...state.inventory.map(({ name }) => name)]);
  const existingNames = state.items
    .filter(({ name, location }) => seenNames.has(name) && location !== NULL_LOCATION)
    .map(({ name }) => name);
  const getNoun = (name: string): string | undefined => name.split(' ').at(-1);
  const resolveCurrentName = (name: string): string =>
    existingNames.includes(name) || isInSlot(name, state)
      ? name
      : (existingNames.find((existingName) => getNoun(existingName) === getNoun(name)) ?? name);
  return new Map(Array.from(seenNames, (name) => [name, resolveCurrentName(name)]));
}

function isInSlot(name: string, { items }: WorldState): boolean {
  return items.some((item) => item.name === name && item.location === NULL_LOCATION && isCoin(item));
}
