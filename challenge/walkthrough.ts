/** Spoilers: the commands that produce every code, split at the point where the teleporter is patched. */
export interface Walkthrough {
  /** Ends at Enquiries, with five codes. */
  readonly beforeTuning: readonly string[];
  /** Starts with `use teleporter`, which requires r7 to be set and the check to be bypassed. */
  readonly afterTuning: readonly string[];
}

const splitCommands = (text: string): string[] => text.split(/,\s*/);

export function createWalkthrough(coinNames: readonly string[], orbExits: readonly string[]): Walkthrough {
  return {
    beforeTuning: splitCommands(`take tablet, use tablet, north, north, north, slide, down,
      east, take empty lamp, west, north, down, west, south, west, north, north,
      take oil flask, use oil flask, use filled lamp, east, south, east, up, north, north, north, north,
      take copper coin, east, take sticky coin, north, down, take salty coin, up, west,
      west, north, take wet coin, south, south, take pearly coin, north, east,
      ${coinNames.map((coin) => `use ${coin}`)}, north, take teleporter, use teleporter`),
    afterTuning: splitCommands(
      `use teleporter, north, north, north, take orb, ${orbExits}, door, take mirror, use mirror`,
    ),
  };
}
