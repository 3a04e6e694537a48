import {
  createContext,
  type PropsWithChildren,
  type ReactNode,
  useContext,
  useLayoutEffect,
  useState,
} from 'react';
import type { KeyHint } from '../../common/key-table.ts';
import { createCommandLink } from '../../common/link.ts';
import { createLine, createSpan, type Line, measureWidth } from '../../common/text.ts';
import { BoundsContext, useRequiredContext } from '../contexts.ts';
import { Lines } from './Lines.tsx';

const ViewHintsContext = createContext<readonly KeyHint[]>([]);
const SetViewHintsContext = createContext<((hints: readonly KeyHint[]) => void) | undefined>(undefined);

/** Passes the hints that the visible view declares with `useKeyHints` to `KeyHints`. */
export function KeyHintsProvider({ children }: PropsWithChildren): ReactNode {
  const [hints, setHints] = useState<readonly KeyHint[]>([]);
  return (
    <SetViewHintsContext value={setHints}>
      <ViewHintsContext value={hints}>{children}</ViewHintsContext>
    </SetViewHintsContext>
  );
}

/** Declares the view's `hints` in priority order. Those that do not fit in the status row are omitted. */
export function useKeyHints(hints: readonly KeyHint[]): void {
  const setHints = useRequiredContext(SetViewHintsContext);
  // The effect depends on the value of `hints`, which is a new array in every render.
  const serializedHints = JSON.stringify(hints);
  useLayoutEffect(() => setHints(JSON.parse(serializedHints)), [setHints, serializedHints]);
}

interface KeyHintsProps {
  /** Default: the hints of the visible view. */
  readonly hints?: readonly KeyHint[];
  readonly prefix?: Line;
}

export function KeyHints({ hints, prefix = [] }: KeyHintsProps): ReactNode {
  const viewHints = useContext(ViewHintsContext);
  const { width } = useRequiredContext(BoundsContext);
  const items = (hints ?? viewHints).map(renderKeyHint);
  while (items.length > 0 && measureWidth(createLine(prefix, ...items)) > width + 1) items.pop();
  return <Lines lines={[createLine(prefix, ...items)]} />;
}

export function renderKeyHint({ label, hint }: KeyHint): Line {
  const link = /^\/\w+$/.test(label) ? createCommandLink(label) : undefined;
  return createLine(' ', { text: label, link }, createSpan('dim', hint ? ` ${hint} ` : ' '));
}
