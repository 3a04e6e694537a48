import type { OpcodeOf } from '../vm/opcodes.ts';

const CALL_SIZE = 2;

/** Returns the address of the `call` that precedes `word`, if `word` is a plausible return address. */
export function findCallSite(memory: Uint16Array, word: number): number | undefined {
  return memory[word - CALL_SIZE] === (17 satisfies OpcodeOf<'call'>) ? word - CALL_SIZE : undefined;
}

/** A sequence of stack words, top first, and its number of consecutive repetitions. */
export interface StackRun {
  readonly words: readonly number[];
  readonly repeatCount: number;
}

/** Longest repeated sequence to detect. A recursive routine seldom pushes more words per call. */
const MAX_PERIOD = 8;
const MIN_REPEAT_COUNT = 3;
const MIN_FOLDED_WORDS = 6;

/** Run-length encodes `stack` from the top, to compress recursion: 9 4 9 4 9 4 becomes 9 4 with `repeatCount` 3. */
export function* foldStack(stack: Uint16Array): Generator<StackRun> {
  for (let end = stack.length; end > 0; ) {
    const [period, repeatCount] = findRepetition(stack, end);
    yield { words: [...stack.subarray(end - period, end)].reverse(), repeatCount };
    end -= period * repeatCount;
  }
}

function findRepetition(stack: Uint16Array, end: number): [period: number, times: number] {
  for (let period = 1; period <= MAX_PERIOD; period++) {
    let start = end - period;
    while (start > 0 && stack[start - 1] === stack[start - 1 + period]) start--;
    const repeatCount = start < 0 ? 0 : Math.floor((end - start) / period);
    if (repeatCount >= MIN_REPEAT_COUNT && repeatCount * period >= MIN_FOLDED_WORDS)
      return [period, repeatCount];
  }
  return [1, 1];
}
