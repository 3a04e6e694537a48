import { Box } from 'ink';
import type { ReactNode } from 'react';
import type { Client } from '../client/client.ts';
import type { Size } from '../common/pane.ts';
import { createSpan, truncateText } from '../common/text.ts';
import { APP_KEYS } from '../features/global-keys.ts';
import { useProgramPaste } from '../features/monad/ui/use-program-paste.ts';
import type { ChangeStore } from '../tui/change-store.ts';
import { KeyHintsProvider } from '../tui/components/KeyHints.tsx';
import { BoundsContext, PromptContext } from '../tui/contexts.ts';
import { useKeys, useLinks } from '../tui/hooks/use-input.ts';
import { useStore } from '../tui/hooks/use-store.ts';
import { Footer } from './components/Footer.tsx';
import { TabBar } from './components/TabBar.tsx';
import type { Prompts } from './prompt/prompts.ts';
import { Views } from './Views.tsx';

/** The tab bar, the prompt and the status row occupy one row each. */
const FIXED_ROWS = 3;
const MAX_GAME_NAME_WIDTH = 22;

interface AppProps {
  readonly client: Client;
  /** Notifies subscribers when `client` or one of its features changes. */
  readonly clientStore: ChangeStore;
  readonly prompts: Prompts;
  readonly size: Size;
}

/**
 * The root component. Only `App` and `Views` depend on `Client`; other components receive the state that they render.
 */
export function App({ client, clientStore, prompts, size }: AppProps): ReactNode {
  useStore(clientStore);
  const { registry, tab, game, workQueue } = client;
  const viewSize = { width: size.width, height: Math.max(1, size.height - FIXED_ROWS) };
  const gameStatusItems = [
    createSpan('dim', truncateText(game.file.name, MAX_GAME_NAME_WIDTH)),
    ...registry.features.flatMap((feature) => feature.renderGameStatus?.() ?? []),
  ];
  const statusItems = [
    ...(tab.isSeparateFromGame ? [] : gameStatusItems),
    ...registry.features.flatMap((feature) => feature.renderStatus?.() ?? []),
  ];
  return (
    <BoundsContext value={size}>
      <PromptContext value={prompts.active}>
        <KeyHintsProvider>
          <GlobalInput client={client} />
          <Box flexDirection="column" width={size.width} height={viewSize.height + FIXED_ROWS}>
            <TabBar tabs={registry.tabs} activeTabId={tab.id} statusItems={statusItems} />
            <Box flexDirection="column" flexGrow={1} flexBasis={0} overflowY="hidden">
              <Views client={client} size={viewSize} />
            </Box>
            <Footer
              prompt={prompts.active}
              promptStore={prompts.store}
              progress={workQueue.progress}
              stopHint={tab.onInterrupt ? 'stop here' : 'stop'}
              onCopy={(text) => client.copyToClipboard(text)}
            />
          </Box>
        </KeyHintsProvider>
      </PromptContext>
    </BoundsContext>
  );
}

/** Handles the input that works in every tab. */
function GlobalInput({ client }: Pick<AppProps, 'client'>): ReactNode {
  const { registry, workQueue, features } = client;
  useKeys(
    APP_KEYS,
    {
      showTab: (index) => index < registry.tabs.length && client.showTab(registry.tabs[index].id),
      interrupt: workQueue.isBusy && (() => workQueue.interrupt()),
    },
    'global',
  );
  useLinks(
    {
      tab: ({ tabId }) => client.showTab(tabId),
      command: ({ command }) => client.followLink(command),
      address: ({ address }) => client.followLink(`/disasm ${address}`),
    },
    'prompt',
  );
  useProgramPaste(features.monad.tab);
  return null;
}
