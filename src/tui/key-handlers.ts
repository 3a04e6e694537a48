import type { KeyBinding, KeyTable } from '../common/key-table.ts';
import type { Key } from './terminal/keys.ts';

type KeyArgument<Binding extends KeyBinding> = Binding['keys'] extends readonly string[]
  ? undefined
  : Binding['keys'][keyof Binding['keys']];

/** A handler for each action of `Table`. An action whose handler is missing or `false` is disabled. */
export type KeyHandlers<Table extends KeyTable, Result = unknown> = {
  readonly [Action in keyof Table['bindings']]?:
    | ((argument: KeyArgument<Table['bindings'][Action]>) => Result)
    | false;
};

/** Returns the enabled handler that `table` binds to `key`, with its argument applied. */
export function findKeyHandler<Table extends KeyTable, Result>(
  table: Table,
  handlers: KeyHandlers<Table, Result>,
  key: Key,
  isTyping = false,
): (() => Result) | undefined {
  for (const name of listKeyNames(key)) {
    for (const [action, { keys, isActiveWhileTyping }] of Object.entries(table.bindings)) {
      const handler = handlers[action] as ((argument: unknown) => Result) | false | undefined;
      if (!handler || (isTyping && !isActiveWhileTyping)) continue;
      const entries = Array.isArray(keys) ? keys.map((keyName) => [keyName]) : Object.entries(keys);
      const entry = entries.find(([keyName]) => keyName === name);
      if (entry) return () => handler(entry[1]);
    }
  }
  return undefined;
}

/** Calls the enabled handler that `table` binds to `key`, and returns whether there is one. */
export function dispatchKey<Table extends KeyTable>(
  table: Table,
  handlers: KeyHandlers<Table>,
  key: Key,
  isTyping = false,
): boolean {
  const handler = findKeyHandler(table, handlers, key, isTyping);
  handler?.();
  return handler !== undefined;
}

/** Lists the names that match `key` in a table, most specific first. */
function listKeyNames({ name = '', text, ctrl, meta, shift }: Key): string[] {
  if (text !== undefined && text !== ' ') return [text];
  if (ctrl || meta) return [`${ctrl ? 'ctrl' : 'alt'}+${name}`];
  return shift ? [`shift+${name}`, name] : [name];
}
