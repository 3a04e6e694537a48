// The player's findings about the puzzles, and the hint steps read. Written to save files as is.
import * as z from 'zod/mini';

export const factSchema = z.discriminatedUnion('kind', [
  /** The game printed the description of `item`. */
  z.object({ kind: z.literal('itemRead'), item: z.string() }),
  z.object({ kind: z.literal('coinPlaced'), coin: z.string() }),
  /** `equation` has one blank left, because the game never prints the digit of `lastCoin` if the order is wrong. */
  z.object({ kind: z.literal('coinOrderTried'), equation: z.string(), lastCoin: z.string() }),
  /** The teleporter was used with a non-zero r7, whether or not that turn finished. */
  z.object({ kind: z.literal('teleporterTried') }),
  z.object({ kind: z.literal('routineInspected'), address: z.int() }),
  /**
   * `text` is the step's wording when it was read, and `roomName` the player's room at that time. The `answer` step has
   * neither.
   */
  z.object({
    kind: z.literal('hintRead'),
    obstacle: z.string(),
    stepId: z.string(),
    text: z.optional(z.string()),
    roomName: z.optional(z.string()),
  }),
  /** The cause of losing the code `codeName`, and the recovery instructions, have been printed. */
  z.object({ kind: z.literal('lossExplained'), codeName: z.string() }),
]);

export type Fact = z.infer<typeof factSchema>;

/** A set of facts, compared by value and listed in insertion order. */
export class FactSet {
  private readonly factsByKey = new Map<string, Fact>();

  constructor(facts: readonly Fact[] = []) {
    for (const fact of facts) this.add(fact);
  }

  add(fact: Fact): void {
    this.factsByKey.set(serializeFact(fact), fact);
  }

  has(fact: Fact): boolean {
    return this.factsByKey.has(serializeFact(fact));
  }

  listByKind<Kind extends Fact['kind']>(kind: Kind): Extract<Fact, { kind: Kind }>[] {
    return this.toJSON().filter((fact): fact is Extract<Fact, { kind: Kind }> => fact.kind === kind);
  }

  toJSON(): Fact[] {
    return [...this.factsByKey.values()];
  }
}

/** Sorts the keys, so that the result does not depend on property order. */
function serializeFact(fact: Fact): string {
  return JSON.stringify(fact, Object.keys(fact).sort());
}
