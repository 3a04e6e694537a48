/** The action that a click on a span performs. */
export type Link =
  /** Executes `command` as a single game command or client command. */
  | { readonly kind: 'command'; readonly command: string }
  /** Puts `text` at the prompt without executing it. */
  | { readonly kind: 'suggestion'; readonly text: string }
  /** Copies `text` to the clipboard. */
  | { readonly kind: 'copy'; readonly text: string }
  | { readonly kind: 'tab'; readonly tabId: string }
  /** Selects the option at `index` in the open menu. */
  | { readonly kind: 'option'; readonly index: number }
  /** Shows the code at `address`. */
  | { readonly kind: 'address'; readonly address: number }
  /** Selects the Code pane's visible line `lineKey`, without scrolling. */
  | { readonly kind: 'row'; readonly address: number; readonly lineKey: string }
  /** Selects the dial at `index`, and rotates it by `rotation` digits. */
  | { readonly kind: 'dial'; readonly index: number; readonly rotation: number }
  /** Pulls the arcade's lock. */
  | { readonly kind: 'padlock' }
  /** Copies the result of the daily challenge. */
  | { readonly kind: 'share' };

export function createCommandLink(command: string): Link {
  return { kind: 'command', command };
}
