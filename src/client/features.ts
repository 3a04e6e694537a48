// The feature list. Its order determines the order of the tabs, the side panes and the manual.
import { createAdventureFeature } from '../features/adventure/index.ts';
import { createDebuggingFeature } from '../features/debugger/index.ts';
import { createExportFeature } from '../features/export/index.ts';
import type { FeatureContext } from '../features/feature-context.ts';
import { createHelpFeature } from '../features/help/index.ts';
import { createMapFeature } from '../features/map/index.ts';
import { createMonadFeature } from '../features/monad/index.ts';
import { createSavesFeature } from '../features/saves/index.ts';
import { createSessionFeature } from '../features/saves/session-commands.ts';
import { createHistoryFeature } from '../features/saves/undo-commands.ts';
import { createScriptsFeature } from '../features/scripts/index.ts';
import { createSearchFeature } from '../features/search/index.ts';
import { createSettingsFeature } from '../features/settings/index.ts';
import { createSolvingFeature } from '../features/solving/index.ts';
import type { Game } from '../game/game.ts';

/** Creates the features and state that are independent of the game, and persist when another is opened. */
export function createPersistentFeatures(context: FeatureContext) {
  return { runningScripts: [] as string[], monad: createMonadFeature(context) };
}

/** Creates new feature instances for `game`, so that no state from the previous game remains. */
export function createFeatures(game: Game, context: FeatureContext, persistentFeatures: PersistentFeatures) {
  const adventureFeature = createAdventureFeature(game, context);
  return {
    help: createHelpFeature(context),
    map: createMapFeature(game, context),
    solving: createSolvingFeature(game, context),
    adventure: adventureFeature,
    saves: createSavesFeature(game, context),
    history: createHistoryFeature(game, context),
    session: createSessionFeature(game, context),
    search: createSearchFeature(game, context),
    exporting: createExportFeature(game, context),
    scripts: createScriptsFeature(game, context, persistentFeatures.runningScripts),
    settings: createSettingsFeature(context),
    monad: persistentFeatures.monad,
    debugging: createDebuggingFeature(game, context, adventureFeature.tab),
  };
}

export type Features = ReturnType<typeof createFeatures>;
export type PersistentFeatures = ReturnType<typeof createPersistentFeatures>;
