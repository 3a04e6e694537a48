// Types of the world definition. Text is reflowed: a blank line starts a paragraph, and a line that starts with `|`
// keeps its line break and indentation. See docs/adventure.md.

/** `look` descriptions of characters and fixtures. Each key is a comma-separated list of one object's names. */
export type Scenery = Readonly<Record<string, string>>;

export interface Room {
  readonly title: string;
  readonly text: string;
  /** Replaces `text` when the player has no light. */
  readonly darkText?: string;
  /** Maps each exit name to the key of its destination room. */
  readonly exits: Readonly<Record<string, string>>;
  readonly scenery?: Scenery;
  /** Label of the routine that runs when the player enters. */
  readonly onEnter?: string;
  /** Argument for `onEnter`, stored in the word after the room record. */
  readonly detail?: number;
}

export interface Item {
  readonly name: string;
  readonly text: string;
  /** Key of the item's initial room. If omitted, its location is `NOWHERE` until a routine moves it. */
  readonly initialRoom?: string;
  /** Label of the routine that `use` runs. */
  readonly onUse: string;
  /** Argument for `onUse`, stored in the word after the item record. */
  readonly detail?: number;
}

/** Keys become the labels `room.KEY`, `item.KEY` and `line.KEY`. */
export interface Chapter {
  readonly rooms?: Readonly<Record<string, Room>>;
  readonly items?: Readonly<Record<string, Item>>;
  /** Scenery that is available in every room. */
  readonly scenery?: Scenery;
  /** Messages that routines print. `@` is replaced by the code just generated, and `#` by a number. */
  readonly lines?: Readonly<Record<string, string>>;
}
