import type { ReactNode } from 'react';
import { Lines } from '../../../tui/components/Lines.tsx';
import { Pane } from '../../../tui/components/Pane.tsx';
import type { DebugSession } from '../session.ts';
import { renderDisplays } from '../value-lines.ts';

/** The current values of the `/display` expressions. */
export function DisplayPane({ session }: { readonly session: DebugSession }): ReactNode {
  return (
    <Pane title="Display" rows={session.displays.length}>
      <Lines lines={renderDisplays(session)} />
    </Pane>
  );
}
