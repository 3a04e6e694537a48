// Routes input events to mounted components. Ink's `useInput` has no mouse events and no way to consume a key.
import type { DOMElement } from 'ink';
import type { Link } from '../common/link.ts';
import type { Input, Key, Position } from './terminal/keys.ts';

/**
 * An event visits these layers in order until a handler consumes it. `modal` is an open menu or history search,
 * `capture` recognises key sequences before a view's bindings see them, and `prompt` receives everything else.
 */
const LAYERS = ['global', 'modal', 'capture', 'view', 'prompt'] as const;

export type Layer = (typeof LAYERS)[number];

/** A handler that returns a boolean consumes the event by returning true. */
export interface InputHandlers {
  onKey?(key: Key): boolean;
  onPaste?(text: string): boolean;
  onLink?(link: Link): boolean;
  /** Observes every event before it is dispatched. */
  onInput?(input: Input): void;
}

export interface MouseHandlers {
  /** `position` is relative to the element. */
  onClick?(position: Position): void;
  /** `rowOffset` is negative for a scroll up. */
  onScroll?(rowOffset: number): void;
}

interface MouseTarget {
  readonly handlers: MouseHandlers;
  /** The pointer position relative to the element, or undefined if the pointer is outside it. */
  readonly position?: Position;
}

const ROW_OFFSETS_BY_WHEEL_KEY: Partial<Record<string, number>> = { wheelup: -3, wheeldown: 3 };

export class InputDispatcher {
  readonly listeners = new Set<{ readonly layer: Layer; readonly handlers: InputHandlers }>();
  readonly mouseHandlers = new Map<DOMElement, MouseHandlers>();

  constructor(private readonly root: DOMElement) {}

  /** Dispatches `input`. Returns the layer that consumed it, or `view` for a mouse event. */
  dispatch(input: Input): Layer | undefined {
    for (const { handlers } of this.listeners) handlers.onInput?.(input);
    switch (input.kind) {
      case 'key':
        return this.dispatchWheel(input.key) ? 'view' : this.visitLayers(({ onKey }) => onKey?.(input.key));
      case 'paste':
        return this.visitLayers(({ onPaste }) => onPaste?.(input.text));
      case 'click': {
        const target = this.listMouseTargets(input).findLast(
          ({ handlers, position }) => position && handlers.onClick,
        );
        if (target?.position) target.handlers.onClick?.(target.position);
        return 'view';
      }
      default:
        return undefined;
    }
  }

  dispatchLink(link: Link): void {
    this.visitLayers(({ onLink }) => onLink?.(link));
  }

  /** Scrolls the element under the pointer, or else the first scrollable element. */
  private dispatchWheel({ name = '', pointer = { column: -1, row: -1 } }: Key): boolean {
    const rowOffset = ROW_OFFSETS_BY_WHEEL_KEY[name];
    if (!rowOffset) return false;
    const targets = this.listMouseTargets(pointer).filter(({ handlers }) => handlers.onScroll);
    (targets.find(({ position }) => position) ?? targets.at(0))?.handlers.onScroll?.(rowOffset);
    return targets.length > 0;
  }

  private visitLayers(handleEvent: (handlers: InputHandlers) => boolean | undefined): Layer | undefined {
    const listeners = [...this.listeners];
    return LAYERS.find((name) =>
      listeners.some(({ layer, handlers }) => layer === name && handleEvent(handlers)),
    );
  }

  /** Lists the elements with mouse handlers in paint order. `pointer` is relative to the parent of `element`. */
  private listMouseTargets(pointer: Position, element = this.root): MouseTarget[] {
    const layout = element.yogaNode?.getComputedLayout();
    if (!layout) return [];
    const [column, row] = [pointer.column - layout.left, pointer.row - layout.top];
    const isInside = column >= 0 && column < layout.width && row >= 0 && row < layout.height;
    const handlers = this.mouseHandlers.get(element);
    return [
      ...(handlers ? [{ handlers, position: isInside ? { column, row } : undefined }] : []),
      ...element.childNodes.flatMap((child) =>
        child.nodeName === 'ink-box' ? this.listMouseTargets({ column, row }, child) : [],
      ),
    ];
  }
}
