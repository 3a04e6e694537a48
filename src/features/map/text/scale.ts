import { memoize } from 'es-toolkit';
import type { MapNode } from '../model/map-model.ts';
import { computeLabels, MIN_LABEL_WIDTH, type RoomLabel } from './labels.ts';

/** Label width for each zoom level. The last is sufficient for typical titles. */
const LABEL_WIDTHS = [MIN_LABEL_WIDTH, 5, 8, 11, 15, 40];

/** At this zoom level, one above the widest labels, rooms are drawn as boxes. */
export const MAX_ZOOM = LABEL_WIDTHS.length;

type LabelProvider = (node: MapNode, width: number) => RoomLabel;

/** The size at which the rooms of one map model are drawn. */
export class Scale {
  readonly labelWidth: number;
  /** True if a room is a three-row box instead of a label in brackets. */
  readonly isBoxed: boolean;

  constructor(
    readonly zoom: number,
    private readonly getLabelAtWidth: LabelProvider,
    /** Rooms with these titles show their full names at every zoom level. */
    private readonly expandedTitles: ReadonlySet<string> = new Set(),
  ) {
    this.isBoxed = zoom === MAX_ZOOM;
    this.labelWidth = LABEL_WIDTHS[Math.min(zoom, MAX_ZOOM - 1)];
  }

  getLabel(node: MapNode): RoomLabel {
    return this.getLabelAtWidth(
      node,
      this.expandedTitles.has(node.title) ? LABEL_WIDTHS[MAX_ZOOM - 1] : this.labelWidth,
    );
  }

  withExpandedTitle(title: string): Scale {
    return new Scale(this.zoom, this.getLabelAtWidth, new Set([...this.expandedTitles, title]));
  }
}

/**
 * Cached labels of the latest room set, keyed by width and then address. The cache is valid until the room set changes.
 */
let labelCache:
  | { readonly key: string; readonly getLabels: (width: number) => Map<number, RoomLabel> }
  | undefined;

/** Returns one scale for each zoom level, in ascending order. The labels for each width are computed lazily. */
export function createScales(nodes: readonly MapNode[]): Scale[] {
  const key = JSON.stringify(nodes.map(({ address, title, letter, sign }) => [address, title, letter, sign]));
  if (labelCache?.key !== key) {
    const getLabels = memoize(
      (width: number) =>
        new Map(Array.from(computeLabels(nodes, width), ([{ address }, label]) => [address, label])),
    );
    labelCache = { key, getLabels };
  }
  const { getLabels } = labelCache;
  const getLabelAtWidth: LabelProvider = ({ address }, width) => getLabels(width).get(address) as RoomLabel;
  return Array.from({ length: MAX_ZOOM + 1 }, (_, zoom) => new Scale(zoom, getLabelAtWidth));
}
