import { noop } from 'es-toolkit';
import { Box, type DOMElement } from 'ink';
import { type ReactNode, useRef } from 'react';
import type { Size } from '../../common/pane.ts';
import {
  createLine,
  createSpan,
  formatTable,
  type Line,
  type LinePart,
  type Span,
  truncateText,
} from '../../common/text.ts';
import { splitFirstWord } from '../../features/command.ts';
import { Lines } from '../../tui/components/Lines.tsx';
import { Rule } from '../../tui/components/Rule.tsx';
import { BoundsContext, useRequiredContext } from '../../tui/contexts.ts';
import { useMouse } from '../../tui/hooks/use-input.ts';
import type { MenuState } from '../prompt/prompt-model.ts';

const MAX_LABEL_WIDTH = 24;
/** Maximum fraction of the screen height that a menu may cover. */
const MAX_HEIGHT_RATIO = 0.7;
const RULE_ROWS = 2;
/** Rows reserved for the tab bar, the prompt and the status row. */
const MIN_UNCOVERED_ROWS = 3;

/** A list of options above the prompt. */
export function Menu(menu: MenuState): ReactNode {
  const { width, height } = useRequiredContext(BoundsContext);
  const ref = useRef<DOMElement>(null);
  // Consumes clicks on the rules, which cover the panes.
  useMouse(ref, { onClick: noop });
  const maxRows = Math.min(Math.floor(height * MAX_HEIGHT_RATIO), height - MIN_UNCOVERED_ROWS) - RULE_ROWS;
  if (maxRows < 1) return null;
  const { lines, remainingCount } = renderPage(menu, { width, height: maxRows });
  // A question refers to the last rows of output, so its menu covers only the view's bottom rule, and the view shrinks.
  const coveredRows = menu.isCommandMenu ? lines.length + RULE_ROWS : 1;
  return (
    <Box ref={ref} flexDirection="column" marginTop={-coveredRows}>
      <Rule
        width={width}
        title={menu.title}
        note={remainingCount > 0 ? `${remainingCount} more: Tab` : undefined}
      />
      {/* Ink has no opaque box without a background colour, so spaces erase the panes. */}
      <Lines lines={lines.map((line) => createLine(line, ' '.repeat(width)))} />
      <Rule width={width} />
    </Box>
  );
}

/** Renders the page with the selected option. Scrolling by single lines would repaint the list on every key. */
function renderPage(
  { options, selectedIndex, isCommandMenu }: MenuState,
  { width, height }: Size,
): { lines: Line[]; remainingCount: number } {
  const isGrid = Boolean(isCommandMenu) && options.length > height;
  const labels = options.map(({ label, detail }, index): Span => {
    const text = isGrid ? splitFirstWord(label)[0] : detail ? truncateText(label, MAX_LABEL_WIDTH) : label;
    return {
      ...createSpan(index === selectedIndex ? 'selected' : 'command', text),
      link: { kind: 'option', index },
    };
  });

  const labelWidth = Math.max(...labels.map(({ text }) => text.length));
  const columnCount = isGrid ? Math.max(1, Math.floor(width / (labelWidth + 2))) : 1;
  const pageRows = Math.min(height, Math.ceil(options.length / columnCount));
  const pageSize = pageRows * columnCount;
  const firstIndex = Math.floor(Math.max(0, selectedIndex) / pageSize) * pageSize;
  const pageLabels = labels.slice(firstIndex, firstIndex + pageSize);
  const cells = Array.from({ length: pageRows }, (_, row): LinePart[] => {
    const [label = '', ...otherLabels] = pageLabels.filter((_, index) => index % pageRows === row);
    return [createLine(' ', label), ...(isGrid ? otherLabels : [options[firstIndex + row]?.detail ?? ''])];
  });
  return { lines: formatTable(cells), remainingCount: options.length - firstIndex - pageSize };
}
