import { type ReactNode, useState } from 'react';
import type { Size } from '../../../common/pane.ts';
import type { Line } from '../../../common/text.ts';
import { wrapLine } from '../../../common/wrap.ts';
import { Lines } from '../../../tui/components/Lines.tsx';
import { Pane } from '../../../tui/components/Pane.tsx';

const HANGING_INDENT = 2;

interface CluesPaneProps {
  readonly puzzleName?: string;
  readonly lines: readonly Line[];
  readonly maxRows: number;
}

/** Displays `lines`, the player's findings for the current puzzle. */
export function CluesPane({ puzzleName, lines, maxRows }: CluesPaneProps): ReactNode {
  const [size, setSize] = useState<Size>();
  const rows = size ? lines.flatMap((line) => wrapLine(line, size.width, [], HANGING_INDENT)) : [];
  return (
    <Pane
      title={`Clues: ${puzzleName}`}
      note={size && rows.length > size.height ? 'more: /clues' : undefined}
      rows={Math.min(rows.length, maxRows)}
      onResize={setSize}
    >
      <Lines lines={rows} />
    </Pane>
  );
}
