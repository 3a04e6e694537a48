import { type ReactNode, useState } from 'react';
import type { Size } from '../../../common/pane.ts';
import { Lines } from '../../../tui/components/Lines.tsx';
import { Pane } from '../../../tui/components/Pane.tsx';
import type { MapModel } from '../model/map-model.ts';
import { renderMapPane } from '../pane.ts';
import { toPrintableAscii } from '../text/title-format.ts';

/** Rows for a room and its neighbours. */
const MIN_ROWS = 5;
const PREFERRED_ROWS = 8;

/** The side pane with the rooms around the player. */
export function MapPane({ mapModel }: { readonly mapModel: MapModel }): ReactNode {
  const [size, setSize] = useState<Size>();
  return (
    <Pane
      title="Map"
      note={mapModel.focus && toPrintableAscii(mapModel.focus.name)}
      minRows={MIN_ROWS}
      preferredRows={PREFERRED_ROWS}
      onResize={setSize}
    >
      {size && <Lines lines={renderMapPane(mapModel, size)} />}
    </Pane>
  );
}
