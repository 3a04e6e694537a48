import type { Game } from '../../game/game.ts';
import type { Feature } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';
import { createGoCommand } from './go.ts';
import { createNoteCommand } from './note.ts';
import { createMapCommand, FullMapState } from './show.ts';
import { exportMapSvg } from './svg.ts';
import { createWhereCommand } from './where.ts';

export function createMapFeature(
  game: Game,
  context: FeatureContext,
): Feature & { readonly fullMap: FullMapState } {
  const fullMap = new FullMapState();
  return {
    group: 'World',
    fullMap,
    commands: [
      createMapCommand(game, context, fullMap),
      createGoCommand(game),
      createWhereCommand(game),
      createNoteCommand(game),
    ],
    panes: ['map'],
    exports: [{ name: 'map', generate: () => exportMapSvg(game) }],
    // The full-screen map covers the transcript, so it closes when an entry is appended.
    onEntry: () => fullMap.close(),
    onTabChange: () => fullMap.close(),
  };
}
