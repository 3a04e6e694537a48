/** Returns a pseudo-random integer from `low` to `high` inclusive. */
export type RandomIntGenerator = (low: number, high: number) => number;

/**
 * Creates a counter-based PRNG with a multiply-xorshift mixer. The sequence depends only on `seed`, on every platform.
 */
export function createRandomIntGenerator(seed: number): RandomIntGenerator {
  let counter = seed | 0;
  return (low, high) => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return low + (((bits ^ (bits >>> 15)) >>> 0) % (high - low + 1));
  };
}

export function pickRandom<Value>(values: readonly Value[], generateInt: RandomIntGenerator): Value {
  return values[generateInt(0, values.length - 1)];
}
