// The translator compiles a hot program to one WebAssembly function, with the registers in locals.
//
// Translated code implements only the fast path. In any other case (a fault, a halt, empty input, a write to translated
// code, a jump to an address without an entry) it bails out: it stops before that instruction, with the same state that
// the interpreter would have produced. So only the interpreter defines the edge cases, and an incomplete translation is
// slow but never incorrect.
//
// Bailouts also drive profiling. The interpreter executes the instruction while the profile records the jump target or
// the overwritten code address. Each failure to use translated code counts as a miss, and after enough misses to
// amortise the cost, the program is retranslated. An overwritten word is then volatile: the new code loads it on each
// execution, so a self-modifying loop stays translated.
//
// Between runs the state is in the machine's own arrays, which callers may modify. The words that were compiled as
// constants are compared before each run, so callers need not invalidate the translation.
//
// engine.ts decides when a machine is hot. translation.ts then runs the pipeline: flow-graph.ts (reachable code),
// discover.ts (inlining and loop formation), sections.ts (structured control flow), generate.ts (jumps and fuel),
// effects.ts (instruction semantics) and wasm.ts (binary encoding). workspace.ts executes the result.
import { interpretInstructions, type MachineState } from '../interpreter.ts';
import type { StopReason } from '../stop.ts';
import { Profile } from './profile.ts';
import { Translation } from './translation.ts';
import { MAX_BATCH_SIZE, Workspace } from './workspace.ts';

/** Tests lower the thresholds, so that even a short run is translated several times. */
interface Thresholds {
  /** Maximum number of instructions to single-step and profile while seeking an entry of translated code. */
  readonly maxProfiledSteps: number;
  /** Number of instructions to interpret after a miss, so that miss handling never dominates the run time. */
  readonly backoffSteps: number;
  /** Number of misses that triggers the first translation. */
  readonly initialMissThreshold: number;
}

/** Number of instructions whose translation costs about as much time as `initialMissThreshold` misses. */
const INSTRUCTIONS_PER_MISS_THRESHOLD = 16;

/** Number of misses recorded for a profiling phase that reaches no entry, because profiling is slow. */
const NO_ENTRY_MISS_COUNT = 4;

export class Translator {
  private readonly profile = new Profile();
  private readonly workspace = new Workspace();
  private translation?: Translation;
  private translationCount = 0;
  private missCount = 0;

  constructor(
    private readonly thresholds: Thresholds = {
      maxProfiledSteps: 400,
      backoffSteps: 4000,
      initialMissThreshold: 8,
    },
  ) {}

  /** Has exactly the same effect as `interpretInstructions`. */
  run(state: MachineState, budget: number): StopReason {
    const endSteps = state.steps + budget;
    let stop: StopReason = { kind: 'budget' };
    while (stop.kind === 'budget' && state.steps < endSteps) {
      if (this.missCount >= this.missThreshold) {
        this.translation = new Translation(state.memory, this.profile, this.workspace);
        this.translationCount++;
        this.missCount = 0;
      }
      stop = this.tryRunTranslated(state, endSteps);
    }
    return stop;
  }

  /** Increases with each translation, so a program whose profile never stabilises is mostly interpreted. */
  private get missThreshold(): number {
    const size = this.translation?.size ?? 0;
    return (
      this.thresholds.initialMissThreshold *
      (1 + (this.translationCount * size) / INSTRUCTIONS_PER_MISS_THRESHOLD)
    );
  }

  /** Profiles until pc reaches an entry, then runs translated code until it bails out or exhausts its fuel. */
  private tryRunTranslated(state: MachineState, endSteps: number): StopReason {
    const { profile, translation } = this;
    for (
      let remainingSteps = this.thresholds.maxProfiledSteps;
      !translation?.hasEntryAt(state.pc);
      remainingSteps--
    ) {
      if (remainingSteps === 0) return this.recordMiss(state, endSteps, NO_ENTRY_MISS_COUNT);
      const stop = profile.step(state, 'seeking an entry');
      if (stop.kind !== 'budget' || state.steps === endSteps) return stop;
    }

    const overwrittenAddresses = translation.listOverwrittenAddresses(state.memory);
    for (const address of overwrittenAddresses) profile.volatile[address] = 1;
    if (overwrittenAddresses.length > 0) return this.recordMiss(state, endSteps);

    const startSteps = state.steps;
    const result = translation.run(state, endSteps - startSteps);
    // Decay `missCount` by one per `MAX_BATCH_SIZE` instructions, because misses that rare have negligible cost.
    this.missCount = Math.max(0, this.missCount - (state.steps - startSteps) / MAX_BATCH_SIZE);
    if (result === 'out of fuel') return this.interpretAfterMiss(state, endSteps);
    const stop = profile.step(state, 'bailed out');
    return stop.kind === 'budget' ? this.recordMiss(state, endSteps) : stop;
  }

  private recordMiss(state: MachineState, endSteps: number, weight = 1): StopReason {
    this.missCount += weight;
    this.profile.seeds.add(state.pc);
    return this.interpretAfterMiss(state, endSteps, weight);
  }

  private interpretAfterMiss(state: MachineState, endSteps: number, weight = 1): StopReason {
    return interpretInstructions(
      state,
      Math.min(weight * this.thresholds.backoffSteps, endSteps - state.steps),
    );
  }
}
