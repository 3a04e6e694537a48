import type { Task } from '../../common/task.ts';
import { parseInlineMarkup } from '../../common/text.ts';
import type { Game } from '../../game/game.ts';
import { requireWorldState } from '../../game/turns.ts';
import type { RoomGraph } from '../../world/room-graph.ts';
import type { Command } from '../command.ts';
import { UsageError } from '../command.ts';
import { allowsDrawings, type FeatureContext } from '../feature-context.ts';
import { getMapWorldState, requireMapModel } from './current-model.ts';
import { renderLineModeMap, renderRoomList } from './line-mode-map.ts';
import type { MapModel } from './model/map-model.ts';
import { revealRoomGraph } from './model/reveal.ts';

/** The model of the full-screen map. It is built once per opening, because any command closes the map. */
export class FullMapState {
  /** Undefined while the map is closed. */
  mapModel?: MapModel;
  /** Identifies each opening, which starts with the default selection and zoom. */
  openCount = 0;

  open(mapModel: MapModel): void {
    this.mapModel = mapModel;
    this.openCount++;
  }

  close(): void {
    this.mapModel = undefined;
  }
}

export function createMapCommand(game: Game, context: FeatureContext, fullMap: FullMapState): Command {
  return {
    name: 'map',
    usage: '[reveal]',
    summary: 'Show the whole map',
    details: [
      'It shows what you have seen, and undo takes none of it away. Rooms that share a title form an area, with one colour and a letter each.',
      '`/map reveal` adds every room that you have not seen, which spoils the game. It lasts until you close the map.',
    ],
    complete: () => ['reveal'],
    *run(argument) {
      if (!/^(reveal)?$/i.test(argument)) throw new UsageError();
      // The revealed graph is separate from the player record, so it is never saved or used for routing.
      const revealedGraph = argument ? yield* buildRevealedGraph(game) : undefined;
      const mapModel = requireMapModel(game, revealedGraph);
      return context.showView({
        tabId: 'adventure',
        onShow: () => fullMap.open(mapModel),
        renderText: () =>
          allowsDrawings(context)
            ? renderLineModeMap(mapModel, context.frontEnd.maxColumns)
            : [...renderRoomList(mapModel), parseInlineMarkup('`/settings drawings on` adds a drawing.')],
      });
    },
  };
}

function* buildRevealedGraph(game: Game): Task<RoomGraph> {
  const { status, playerRecord } = game.history;
  const lastLiveState = status.kind === 'halt' ? getMapWorldState(game) : undefined;
  return yield* revealRoomGraph(
    playerRecord.roomGraph,
    lastLiveState?.machine.isWaiting ? lastLiveState : requireWorldState(game),
  );
}
