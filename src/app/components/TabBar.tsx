import { Box } from 'ink';
import type { ReactNode } from 'react';
import type { Link } from '../../common/link.ts';
import { createLine, type Line, measureWidth, type Span } from '../../common/text.ts';
import type { Tab } from '../../features/feature.ts';
import { Lines } from '../../tui/components/Lines.tsx';
import { BoundsContext, useRequiredContext } from '../../tui/contexts.ts';

interface TabBarProps {
  readonly tabs: readonly Pick<Tab, 'id' | 'title' | 'command'>[];
  readonly activeTabId: string;
  /** Shown on the right. Leading items are omitted until the rest fit. */
  readonly statusItems: readonly Span[];
}

/** The tabs, each with the command that opens it, and the game's status. */
export function TabBar({ tabs, activeTabId, statusItems }: TabBarProps): ReactNode {
  const { width } = useRequiredContext(BoundsContext);
  const labels = tabs.flatMap(({ id, title, command }): Line => {
    const link: Link = { kind: 'tab', tabId: id };
    if (id === activeTabId) return [{ text: ` ${title} `, style: 'selected', link }];
    return [
      { text: ` ${title} `, link },
      { text: `/${command} `, style: 'dim', link },
    ];
  });
  const labelsWidth = Math.min(width, measureWidth(labels));
  const items = statusItems.map((item) => createLine(' ', item, ' '));
  while (labelsWidth + measureWidth(items.flat()) > width) items.shift();
  return (
    <Box justifyContent="space-between" height={1} flexShrink={0}>
      <Lines lines={[labels]} width={labelsWidth} />
      <Lines lines={[items.flat()]} width={measureWidth(items.flat())} />
    </Box>
  );
}
