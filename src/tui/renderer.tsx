// Hosts an Ink tree off screen.
//
// Ink clears a full-height screen on every frame, so it gets an in-memory stream, to which `debug` mode writes each
// complete frame. That mode also paints after every commit. `Renderer` replaces the root node's `onRender` callback, so
// that a commit only computes the layout and several commits share one paint. This depends on the pinned Ink version.

import { EventEmitter } from 'node:events';
import chalk from 'chalk';
import { Box, type DOMElement, render } from 'ink';
import { createRef, type ReactNode } from 'react';
import reconciler from '../../node_modules/ink/build/reconciler.js';
import { ChangeStore } from './change-store.ts';
import { RendererContext, type RendererEvents } from './contexts.ts';
import { useStore } from './hooks/use-store.ts';
import { InputDispatcher } from './input-dispatcher.ts';

export class Renderer extends EventEmitter<RendererEvents> {
  readonly input: InputDispatcher;
  private readonly treeStore = new ChangeStore();
  private tree: ReactNode;
  private readonly paintRoot: () => void;
  private frame = '';
  private readonly stream = Object.assign(new EventEmitter(), {
    columns: 1,
    write: (frame: string): boolean => {
      this.frame = frame;
      return true;
    },
  });

  constructor() {
    super();
    // Each mounted pane adds a listener.
    this.setMaxListeners(0);
    // Chalk disables all styles if CI is set. The application applies NO_COLOR itself, and keeps bold and inverse.
    chalk.level = 1;
    const placeholder = createRef<DOMElement>();
    this.tree = <Box ref={placeholder} />;
    const Root = (): ReactNode => {
      useStore(this.treeStore);
      return <RendererContext value={this}>{this.tree}</RendererContext>;
    };
    const ink = render(<Root />, {
      stdout: this.stream as unknown as NodeJS.WriteStream,
      debug: true,
      patchConsole: false,
      exitOnCtrlC: false,
      isScreenReaderEnabled: false,
    });
    // Ink rejects this promise if a component throws. The unhandled rejection terminates the process with the message.
    ink.waitUntilExit();
    const root = placeholder.current?.parentNode as DOMElement;
    this.paintRoot = root.onRender as () => void;
    root.onRender = () => this.emit('layout');
    this.input = new InputDispatcher(root);
  }

  /** Synchronously commits `tree` and all pending state updates, laid out at `width` columns. */
  commit(tree: ReactNode, width: number): void {
    this.stream.columns = width;
    this.tree = tree;
    this.treeStore.invalidate();
    this.treeStore.flush();
    // Ink's `rerender` also flushes, but it replaces a context value and so re-renders every `Box` and `Text`.
    reconciler.flushSyncWork();
  }

  /** Returns the rows of the committed tree as ANSI text. */
  paint(): string[] {
    this.paintRoot();
    this.emit('paint');
    return this.frame.split('\n');
  }
}
