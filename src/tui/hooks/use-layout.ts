import type { DOMElement } from 'ink';
import { type RefObject, useLayoutEffect, useState } from 'react';
import { RendererContext, useRequiredContext } from '../contexts.ts';

/** Calls `onLayout` after every commit, because a change to a sibling can resize the element that `ref` points to. */
export function useLayout(ref: RefObject<DOMElement | null>, onLayout: (element: DOMElement) => void): void {
  const renderer = useRequiredContext(RendererContext);
  useLayoutEffect(() => {
    const listener = (): void => {
      if (ref.current) onLayout(ref.current);
    };
    listener();
    renderer.on('layout', listener);
    return () => void renderer.off('layout', listener);
  });
}

/** Returns false until the component's first frame has been painted, so that slow content can follow that frame. */
export function useHasPainted(): boolean {
  const renderer = useRequiredContext(RendererContext);
  const [hasPainted, setHasPainted] = useState(false);
  useLayoutEffect(() => {
    const listener = (): void => setHasPainted(true);
    renderer.once('paint', listener);
    return () => void renderer.off('paint', listener);
  }, [renderer]);
  return hasPainted;
}
