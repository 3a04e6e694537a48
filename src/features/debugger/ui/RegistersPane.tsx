import type { ReactNode } from 'react';
import type { Listing } from '../../../debugger/listing/listing.ts';
import { DECIMAL } from '../../../debugger/radix.ts';
import { Lines } from '../../../tui/components/Lines.tsx';
import { Pane } from '../../../tui/components/Pane.tsx';
import { renderRegisterColumn, renderRegisterGrid, renderRegisterNotes } from '../data-lines.ts';
import type { DebugSession } from '../session.ts';

/** Maximum number of pointer descriptions under the register grid. */
const MAX_REGISTER_NOTES = 2;

/** The adventure's side pane. It shows only numbers, so that play never triggers an analysis. */
export function RegistersPane({ session }: { readonly session: DebugSession }): ReactNode {
  // The adventure's sidebar does not widen for hexadecimal numbers.
  const lines = renderRegisterGrid(session, session.radix === DECIMAL ? ' ' : '');
  return (
    <Pane
      title="Registers"
      note={`stack ${session.game.history.machine.stack.length}`}
      rows={lines.length}
      isOptional
    >
      <Lines lines={lines} />
    </Pane>
  );
}

interface AnnotatedRegistersPaneProps {
  readonly session: DebugSession;
  /** Undefined until the analysis has run. */
  readonly listing?: Listing;
  /** Whether each register has its own line. */
  readonly isColumn: boolean;
}

/** The debugger's pane, which also describes what each register points to. */
export function AnnotatedRegistersPane({
  session,
  listing,
  isColumn,
}: AnnotatedRegistersPaneProps): ReactNode {
  const lines =
    listing && isColumn
      ? renderRegisterColumn(session, listing)
      : [
          ...renderRegisterGrid(session),
          ...(listing ? renderRegisterNotes(listing).slice(0, MAX_REGISTER_NOTES) : []),
        ];
  return (
    <Pane title="Registers" rows={lines.length}>
      <Lines lines={lines} />
    </Pane>
  );
}
