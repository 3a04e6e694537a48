// Declarative key bindings. One table drives a view's key dispatch, its key hints and its section of `/help keys`.

/** An item of the status row, such as "Esc close". A `label` that is a client command is clickable. */
export interface KeyHint {
  readonly label: string;
  readonly hint?: string;
}

export interface KeyBinding extends KeyHint {
  /**
   * Key names (`up`, `shift+up`, `ctrl+r`, `space`) or characters (`?`). The object form maps each key to the argument
   * of its handler.
   */
  readonly keys: readonly string[] | Readonly<Record<string, unknown>>;
  /** Text for `/help keys`. A binding without it is not listed. */
  readonly description?: string;
  /** Whether the binding applies while the prompt contains text. Default: false. */
  readonly isActiveWhileTyping?: boolean;
}

export interface KeyTable {
  /** Heading in `/help keys`. */
  readonly title: string;
  /** Keyed by action name. */
  readonly bindings: Readonly<Record<string, KeyBinding>>;
}

/** Lists the bindings of `table` that have a hint, in declaration order. */
export function listKeyHints({ bindings }: KeyTable): KeyHint[] {
  return Object.values(bindings).filter(({ hint }) => hint !== undefined);
}

export function createCommandHints(...commands: string[]): KeyHint[] {
  return commands.map((label) => ({ label }));
}
