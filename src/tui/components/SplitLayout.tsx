import { Box, type BoxProps, Text } from 'ink';
import { Children, createContext, type PropsWithChildren, type ReactNode } from 'react';

/** The divider on the left of a sidebar, and the rule below each column. */
// biome-ignore format: a table
const BORDER_STYLE = { left: '│', bottomLeft: '┴', bottom: '─', bottomRight: '', right: '', topRight: '', top: '', topLeft: '' };

const COLUMN_PROPS: BoxProps = {
  flexDirection: 'column',
  borderStyle: BORDER_STYLE,
  borderDimColor: true,
  borderTop: false,
  borderRight: false,
};

export const IsInSidebarContext = createContext(false);

/** The layout of a view: a column of panes, with an optional `Sidebar` on the right. */
export function SplitLayout({
  sidebar,
  children,
}: PropsWithChildren<{ readonly sidebar?: ReactNode }>): ReactNode {
  return (
    <Box flexGrow={1} flexBasis={0}>
      <Box {...COLUMN_PROPS} borderLeft={false} flexGrow={1} flexBasis={0}>
        {children}
      </Box>
      {sidebar}
    </Box>
  );
}

/** A column of panes. `width` excludes the divider. Without children it takes no space. */
export function Sidebar({ width, children }: PropsWithChildren<{ readonly width: number }>): ReactNode {
  if (Children.toArray(children).length === 0) return null;
  return (
    <Box {...COLUMN_PROPS} width={width + 1} flexShrink={0}>
      <IsInSidebarContext value={true}>{children}</IsInSidebarContext>
      <Junction character="┬" />
    </Box>
  );
}

/** Draws `character` over the sidebar's divider, in the first row of the parent. */
export function Junction({ character }: { readonly character: string }): ReactNode {
  return (
    <Box position="absolute" marginLeft={-1}>
      <Text dimColor>{character}</Text>
    </Box>
  );
}
