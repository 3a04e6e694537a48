import { chunk, clamp } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import { createCommandLink } from '../../../common/link.ts';
import type { Size } from '../../../common/pane.ts';
import { createLine, createSpan, type Line } from '../../../common/text.ts';
import { Lines } from '../../../tui/components/Lines.tsx';
import { Pane } from '../../../tui/components/Pane.tsx';

const COLUMN_GAP = 2;
const MIN_ROWS = 2;

interface InventoryPaneProps {
  readonly items: readonly { readonly name: string }[];
  readonly maxRows: number;
}

/** The inventory items, in as many columns as fit. A click on an item runs `look ITEM`. */
export function InventoryPane({ items, maxRows }: InventoryPaneProps): ReactNode {
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  const lines = items.length > 0 ? renderColumns(items, size.width) : [[createSpan('dim', 'empty')]];
  return (
    <Pane
      title="Inventory"
      note={lines.length > size.height ? 'more: inv' : undefined}
      rows={clamp(lines.length, MIN_ROWS, maxRows)}
      onResize={setSize}
    >
      <Lines lines={lines} />
    </Pane>
  );
}

function renderColumns(items: InventoryPaneProps['items'], width: number): Line[] {
  const columnWidth = Math.max(...items.map(({ name }) => name.length)) + COLUMN_GAP;
  const cells = items.map(({ name }) =>
    createLine(
      { ...createSpan('item', name), link: createCommandLink(`look ${name}`) },
      ' '.repeat(columnWidth - name.length),
    ),
  );
  return chunk(cells, Math.max(1, Math.floor((width + COLUMN_GAP) / columnWidth))).map((row) => row.flat());
}
