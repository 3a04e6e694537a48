import type { ReactNode } from 'react';
import type { Client } from '../client/client.ts';
import type { Size } from '../common/pane.ts';
import { AdventureView } from '../features/adventure/ui/AdventureView.tsx';
import { InventoryPane } from '../features/adventure/ui/InventoryPane.tsx';
import { DebuggerView } from '../features/debugger/ui/DebuggerView.tsx';
import { RegistersPane } from '../features/debugger/ui/RegistersPane.tsx';
import { buildCurrentMapModel } from '../features/map/current-model.ts';
import { MapPane } from '../features/map/ui/MapPane.tsx';
import { MapView } from '../features/map/ui/MapView.tsx';
import { MonadView } from '../features/monad/ui/MonadView.tsx';
import { isPaneOn } from '../features/settings/index.ts';
import { CluesPane } from '../features/solving/ui/CluesPane.tsx';
import { TabPanel } from '../tui/components/TabPanel.tsx';

interface ViewsProps {
  readonly client: Client;
  /** The area between the tab bar and the prompt. */
  readonly size: Size;
}

/** Connects each feature's view to its model. To add a tab's view, add a `TabPanel`. */
export function Views({ client, size }: ViewsProps): ReactNode {
  const { tab, features, workQueue } = client;
  const { fullMap } = features.map;
  return (
    <>
      {fullMap.mapModel && (
        <MapView
          key={fullMap.openCount}
          size={size}
          mapModel={fullMap.mapModel}
          onCommand={(command) => client.followLink(command)}
          onClose={() => fullMap.close()}
        />
      )}
      <TabPanel isActive={tab.id === 'adventure' && !fullMap.mapModel}>
        <AdventureTab client={client} size={size} />
      </TabPanel>
      <TabPanel isActive={tab.id === 'monad'}>
        <MonadView size={size} tab={features.monad.tab} />
      </TabPanel>
      <TabPanel isActive={tab.id === 'debugger'}>
        <DebuggerView
          size={size}
          session={features.debugging.session}
          transcript={tab.transcript}
          isBusy={workQueue.isBusy}
        />
      </TabPanel>
    </>
  );
}

/** The adventure with the side panes of several features. To add a pane, add a child. */
function AdventureTab({ client, size }: ViewsProps): ReactNode {
  const { game, features, settings } = client;
  const { worldState } = game.history;
  const clues = features.solving.cluesPane.visibleClues;
  const isPaneEnabled = (paneName: string): boolean => isPaneOn(paneName, settings);
  const mapModel = isPaneEnabled('map') && buildCurrentMapModel(game);
  return (
    <AdventureView
      size={size}
      transcript={features.adventure.tab.transcript}
      search={features.search}
      visitTracker={features.adventure.visitTracker}
      isAdventure={worldState !== undefined}
    >
      {mapModel && <MapPane mapModel={mapModel} />}
      {isPaneEnabled('clues') && clues && <CluesPane {...clues} maxRows={Math.floor(size.height / 2) - 1} />}
      {isPaneEnabled('inventory') && worldState && (
        <InventoryPane items={worldState.inventory} maxRows={Math.floor(size.height / 4)} />
      )}
      {isPaneEnabled('registers') && <RegistersPane session={features.debugging.session} />}
    </AdventureView>
  );
}
