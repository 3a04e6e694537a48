import { createHash } from 'node:crypto';

/** Deterministic pseudo-random generator, seeded with a string. */
export class Random {
  private drawCount = 0;

  constructor(private readonly seed: string) {}

  /** Returns an integer from `min` to `max` inclusive. */
  generateInt(min: number, max: number): number {
    const bits = createHash('sha256')
      .update(`${this.seed} ${this.drawCount++}`)
      .digest()
      .readUInt32LE();
    return min + (bits % (max - min + 1));
  }

  pickElement<Choice>(choices: readonly Choice[]): Choice {
    return choices[this.generateInt(0, choices.length - 1)];
  }

  shuffle<Choice>(choices: readonly Choice[]): Choice[] {
    const remainingChoices = [...choices];
    return choices.map(() => remainingChoices.splice(this.generateInt(0, remainingChoices.length - 1), 1)[0]);
  }
}
