import { interpretInstructions, type MachineState } from '../interpreter.ts';
import type { StopReason } from '../stop.ts';
import { Translator } from './translator.ts';

/** The `hotness`, in instructions, at which translation starts. A game boots in half as many and never reaches it. */
const HOTNESS_THRESHOLD = 1_500_000;
/** Subtracted from `hotness` at each wait for input. A game turn executes about a thirtieth as many instructions. */
const HOTNESS_DECAY_PER_INPUT = 100_000;

/** A smaller budget would not amortise copying the machine state to and from WebAssembly memory. */
const MIN_TRANSLATED_BUDGET = 5_000;

/** Selects the interpreter or the translator. Execution increases `hotness`, and waiting for input decreases it. */
export class TieredEngine {
  private hotness = 0;
  private runTranslated?: typeof interpretInstructions;

  run(state: MachineState, budget: number): StopReason {
    if (budget < MIN_TRANSLATED_BUDGET) return interpretInstructions(state, budget);
    const startSteps = state.steps;
    const interpreterBudget = Math.min(budget, Math.max(0, HOTNESS_THRESHOLD - this.hotness));
    let stop = interpretInstructions(state, interpreterBudget);
    if (stop.kind === 'budget' && interpreterBudget < budget) {
      this.runTranslated ??= createTranslatedRunner();
      stop = this.runTranslated(state, budget - interpreterBudget);
    }
    this.hotness = Math.min(this.hotness + state.steps - startSteps, 2 * HOTNESS_THRESHOLD);
    if (stop.kind === 'input') this.hotness = Math.max(0, this.hotness - HOTNESS_DECAY_PER_INPUT);
    return stop;
  }
}

function createTranslatedRunner(): typeof interpretInstructions {
  try {
    const translator = new Translator();
    return (state, budget) => translator.run(state, budget);
  } catch {
    // WebAssembly reserves gigabytes of address space, which `ulimit -v` can forbid, and `--jitless` disables it.
    return interpretInstructions;
  }
}
