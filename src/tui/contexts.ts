import type { EventEmitter } from 'node:events';
import { type Context, createContext, useContext } from 'react';
import type { Size } from '../common/pane.ts';
import type { InputDispatcher } from './input-dispatcher.ts';
import type { Key } from './terminal/keys.ts';

export interface RendererEvents {
  /** Emitted after each commit, when Yoga has computed the layout. */
  layout: [];
  paint: [];
}

/** The operations that a view may perform on the input line. */
export interface PromptHandle {
  readonly text: string;
  insert(text: string): void;
  handleKey(key: Key): void;
}

export const RendererContext = createContext<
  (EventEmitter<RendererEvents> & { readonly input: InputDispatcher }) | undefined
>(undefined);

export const PromptContext = createContext<PromptHandle | undefined>(undefined);

/** The size to which `Lines` truncates its content: that of the enclosing pane, or of the screen. */
export const BoundsContext = createContext<Size | undefined>(undefined);

export function useRequiredContext<Value>(context: Context<Value | undefined>): Value {
  const value = useContext(context);
  if (value === undefined) throw new Error('A component was rendered outside its context provider.');
  return value;
}
