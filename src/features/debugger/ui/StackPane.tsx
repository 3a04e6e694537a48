import { type ReactNode, useState } from 'react';
import type { Size } from '../../../common/pane.ts';
import type { Listing } from '../../../debugger/listing/listing.ts';
import { Lines } from '../../../tui/components/Lines.tsx';
import { Pane } from '../../../tui/components/Pane.tsx';
import { renderStack } from '../data-lines.ts';
import type { DebugSession } from '../session.ts';

interface StackPaneProps {
  readonly session: DebugSession;
  /** Undefined until the analysis has run. */
  readonly listing?: Listing;
}

export function StackPane({ session, listing }: StackPaneProps): ReactNode {
  const [size, setSize] = useState<Size>();
  return (
    <Pane title="Stack" note={String(session.game.history.machine.stack.length)} onResize={setSize}>
      {size && listing && <Lines lines={renderStack(session, listing, size.height).lines} />}
    </Pane>
  );
}
