import { isEqual, memoize } from 'es-toolkit';
import { type ReactNode, useMemo, useState } from 'react';
import { listKeyHints } from '../../../common/key-table.ts';
import type { Size } from '../../../common/pane.ts';
import { formatCount } from '../../../common/text.ts';
import { useKeyHints } from '../../../tui/components/KeyHints.tsx';
import { Lines } from '../../../tui/components/Lines.tsx';
import { Pane } from '../../../tui/components/Pane.tsx';
import { SplitLayout } from '../../../tui/components/SplitLayout.tsx';
import { useKeys } from '../../../tui/hooks/use-input.ts';
import { formatNodeStatus, getNodeLink } from '../describe.ts';
import { computeDetailRowCount, createFullMapRenderer, findNodeInDirection } from '../full-map-content.ts';
import { MAP_KEYS } from '../keys.ts';
import { parseCompassSide } from '../model/compass.ts';
import type { MapModel } from '../model/map-model.ts';
import { MAX_ZOOM } from '../text/scale.ts';

interface MapViewProps {
  readonly size: Size;
  readonly mapModel: MapModel;
  onCommand(command: string): void;
  onClose(): void;
}

/** The full-screen map above the details of the selected room. The viewport follows the selection. */
export function MapView({ size, mapModel, onCommand, onClose }: MapViewProps): ReactNode {
  const [selectedAddress, setSelectedAddress] = useState<number>();
  const [zoom, setZoom] = useState<number>();
  const focus = mapModel.nodes.find(({ address }) => address === selectedAddress) ?? mapModel.focus;
  const focusNode = focus ?? mapModel.nodes[0];
  // Size available to the drawing and the details: `size` minus the left margin and the top and bottom borders.
  const [width, height] = [size.width - 1, size.height - 2];
  const renderMap = useMemo(
    () => createFullMapRenderer(mapModel.nodes, { width, height }),
    [mapModel, width, height],
  );
  const renderAtZoom = useMemo(
    () => memoize((level?: number) => renderMap(focusNode, level)),
    [renderMap, focusNode],
  );
  const content = renderAtZoom(zoom);

  useKeyHints(listKeyHints(MAP_KEYS));
  useKeys(MAP_KEYS, {
    close: onClose,
    recenter: () => setSelectedAddress(undefined),
    pan(direction) {
      const side = parseCompassSide(direction);
      const node = side && findNodeInDirection(mapModel, focusNode, side);
      if (node) setSelectedAddress(node.address);
    },
    zoom(step) {
      // Skips levels that produce an identical drawing, as when all names are short.
      for (let level = content.zoom + step; level >= 0 && level <= MAX_ZOOM; level += step) {
        setZoom(level);
        if (!isEqual(renderAtZoom(level).drawing, content.drawing)) return;
      }
    },
    walk() {
      const link = focus && getNodeLink(focus);
      if (link?.kind === 'command') onCommand(link.command);
      else if (!focus || focus.isCurrent) onClose();
    },
  });

  return (
    <SplitLayout>
      <Pane title="Map" note={formatRoomCounts(mapModel, content.visibleRoomCount)}>
        <Lines lines={content.drawing} />
      </Pane>
      <Pane
        title={focusNode.name}
        note={formatNodeStatus(focusNode)}
        rows={computeDetailRowCount({ width, height })}
      >
        <Lines lines={content.details} />
      </Pane>
    </SplitLayout>
  );
}

function formatRoomCounts({ nodes }: MapModel, visibleCount: number): string {
  const visitedCount = nodes.filter(({ isVisited }) => isVisited).length;
  const roomCountText = formatCount(nodes.length, 'room');
  const totalText =
    visitedCount === nodes.length ? roomCountText : `${visitedCount} of ${roomCountText} visited`;
  return visibleCount < nodes.length ? `${totalText}, ${visibleCount} in view` : totalText;
}
