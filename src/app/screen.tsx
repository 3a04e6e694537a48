import { isEqual } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Client } from '../client/client.ts';
import { toAscii } from '../common/ascii.ts';
import type { Size } from '../common/pane.ts';
import { ChangeStore } from '../tui/change-store.ts';
import { Renderer } from '../tui/renderer.tsx';
import { stripColor } from '../tui/terminal/cells.ts';
import type { Input } from '../tui/terminal/keys.ts';
import type { Frame } from '../tui/terminal/terminal.ts';
import { App } from './App.tsx';
import { computeVisibleInput } from './components/Prompt.tsx';
import { Prompts } from './prompt/prompts.ts';

/** The mounted `App`, without I/O: it consumes input events and produces frames. */
export class Screen {
  readonly prompts: Prompts;
  private readonly renderer = new Renderer();
  private readonly clientStore = new ChangeStore();
  private app?: { readonly size: Size; readonly element: ReactNode };
  private isCommitting = false;

  /** `onChange` is called when a component updates itself between frames. */
  constructor(
    private readonly client: Client,
    onChange?: () => void,
  ) {
    this.prompts = new Prompts(client);
    client.on('change', () => this.clientStore.invalidate());
    this.renderer.on('layout', () => this.isCommitting || onChange?.());
  }

  handleInput(input: Input, size: Size): void {
    // An earlier event in the same chunk may have changed the view, and with it the handlers.
    if (this.clientStore.isDirty || !isEqual(size, this.app?.size)) this.commitApp(size);
    const wasBusy = this.client.workQueue.isBusy;
    const layer = this.renderer.input.dispatch(input);
    this.prompts.store.invalidate();
    // Views call methods of features, which emit no event. Typing affects only the prompt.
    if (layer === 'view' || wasBusy !== this.client.workQueue.isBusy) this.clientStore.invalidate();
  }

  renderFrame(size: Size): Frame {
    this.commitApp(size);
    // A terminal with fewer rows than the minimum layout shows the bottom of it.
    const rows = this.renderer.paint().slice(-size.height);
    const { cursorColumn } = computeVisibleInput(this.prompts.active.editor, size.width);
    return {
      rows: rows.map((row) => this.applyDisplaySettings(row)),
      cursor: { row: Math.max(0, size.height - 2), column: cursorColumn },
    };
  }

  private commitApp({ width, height }: Size): void {
    const { client, clientStore, prompts } = this;
    const size = { width, height };
    // React skips an element that has the same identity as in the previous commit.
    if (!this.app || !isEqual(size, this.app.size))
      this.app = {
        size,
        element: <App client={client} clientStore={clientStore} prompts={prompts} size={size} />,
      };
    this.isCommitting = true;
    clientStore.flush();
    prompts.store.flush();
    this.renderer.commit(this.app.element, width);
    this.isCommitting = false;
  }

  private applyDisplaySettings(row: string): string {
    const { ascii, colour } = this.client.settings.values;
    const text = ascii ? toAscii(row) : row;
    return colour && !process.env.NO_COLOR ? text : stripColor(text);
  }
}
