import type { Game } from '../../game/game.ts';
import type { Feature, Tab } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';
import { AdventureTab } from './tab.ts';
import { VisitTracker } from './visit-tracker.ts';

export function createAdventureFeature(
  game: Game,
  context: FeatureContext,
): Feature & { readonly tab: Tab; readonly visitTracker: VisitTracker } {
  const tab = new AdventureTab(game, context);
  return {
    group: 'World',
    tab,
    panes: ['inventory'],
    visitTracker: new VisitTracker(game),
    commands: [
      { name: 'adventure', summary: 'Go to the Adventure tab (F1)', run: () => context.showTab(tab.id) },
    ],
    renderGameStatus: () => [{ text: `turn ${game.history.currentEntry.turn}` }],
  };
}
