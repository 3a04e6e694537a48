import { createHash } from 'node:crypto';
import { vi } from 'vitest';
import type { Machine } from '../../src/vm/machine.ts';
import { Translation } from '../../src/vm/translator/translation.ts';

const hashWords = (words: Uint16Array) =>
  `${words.length} words, ${createHash('sha1').update(words).digest('hex')}`;

/** Summarises the full VM state, with large arrays hashed for fast comparison and short diffs. */
export const summarizeMachineState = ({ pc, steps, registers, memory, stack, input, output }: Machine) => ({
  pc,
  steps,
  registers: [...registers],
  memory: hashWords(memory),
  stack: hashWords(stack.getView()),
  input: hashWords(input.getView()),
  output: hashWords(output.getView()),
});

/**
 * Returns a counter of the instructions subsequently executed as translated code, which is not otherwise observable.
 */
export function trackTranslatedInstructions() {
  const { run } = Translation.prototype;
  const counter = { translated: 0 };
  vi.spyOn(Translation.prototype, 'run').mockImplementation(function (state, budget) {
    const initialSteps = state.steps;
    const result = run.call(this, state, budget);
    counter.translated += state.steps - initialSteps;
    return result;
  });
  return counter;
}
