// Input hooks. Handlers are registered in layout effects, so they are current for the next event in the same chunk of
// input, and inactive while their tab is hidden.
import type { DOMElement } from 'ink';
import { type RefObject, useLayoutEffect } from 'react';
import type { KeyTable } from '../../common/key-table.ts';
import type { Link } from '../../common/link.ts';
import { PromptContext, RendererContext, useRequiredContext } from '../contexts.ts';
import type { InputHandlers, Layer, MouseHandlers } from '../input-dispatcher.ts';
import { dispatchKey, type KeyHandlers } from '../key-handlers.ts';

type LinkHandlers = { readonly [Kind in Link['kind']]?: (link: Extract<Link, { kind: Kind }>) => void };

/** Receives raw events in `layer`. Prefer `useKeys` and `useLinks`. */
export function useInputEvents(layer: Layer, handlers: InputHandlers): void {
  const { listeners } = useRequiredContext(RendererContext).input;
  useLayoutEffect(() => {
    const listener = { layer, handlers };
    listeners.add(listener);
    return () => void listeners.delete(listener);
  });
}

/** Binds the actions of `table` to `handlers`. */
export function useKeys<Table extends KeyTable>(
  table: Table,
  handlers: KeyHandlers<Table>,
  layer: Layer = 'view',
): void {
  const prompt = useRequiredContext(PromptContext);
  useInputEvents(layer, { onKey: (key) => dispatchKey(table, handlers, key, prompt.text !== '') });
}

/** Handles clicks on the kinds of link in `handlers`, anywhere on the screen. */
export function useLinks(handlers: LinkHandlers, layer: Layer = 'view'): void {
  useInputEvents(layer, {
    onLink(link) {
      const handler = handlers[link.kind] as ((link: Link) => void) | undefined;
      handler?.(link);
      return handler !== undefined;
    },
  });
}

/** Handles mouse events over the `Box` that `ref` points to. */
export function useMouse(ref: RefObject<DOMElement | null>, handlers: MouseHandlers): void {
  const { mouseHandlers } = useRequiredContext(RendererContext).input;
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return undefined;
    mouseHandlers.set(element, handlers);
    return () => void mouseHandlers.delete(element);
  });
}
