import { type MachineState, STACK_LIMIT } from '../interpreter.ts';
import { MEMORY_SIZE } from '../words.ts';
import { discoverCode } from './discover.ts';
import { generateFunctionBody } from './generate.ts';
import type { Profile } from './profile.ts';
import { computeMaxPathLength, splitIntoSections } from './sections.ts';
import { type CompiledFunction, compileFunction } from './wasm.ts';
import { Local, MAX_BATCH_SIZE, MAX_CACHED_WORDS, PARAMETER_COUNT, type Workspace } from './workspace.ts';

/** Maximum section count. Above it, V8 takes seconds to compile the function, and interpreting is faster. */
const MAX_SECTIONS = 5000;

/** The compiled form of one memory image. Constructing it invalidates any earlier translation in `workspace`. */
export class Translation {
  /** The number of discovered instructions, including copies. */
  readonly size: number;
  /**
   * Number of instructions of a budget that are reserved to reach the next entry, because fuel is checked only at
   * entries.
   */
  private readonly fuelReserve: number;
  private readonly compiledFunction: CompiledFunction;
  private readonly originalMemory: Uint16Array;
  /** The addresses of the words that were compiled as constants, and so must not change. */
  private readonly assumedAddresses: Uint16Array;

  constructor(
    memory: Uint16Array,
    profile: Profile,
    private readonly workspace: Workspace,
  ) {
    const discoveredSites = discoverCode(memory, profile);
    const allSections = splitIntoSections(discoveredSites);
    const [sections, sites] = allSections.length <= MAX_SECTIONS ? [allSections, discoveredSites] : [[], []];
    const entries = sites.filter((site) => site.isEntry);
    this.size = discoveredSites.length;
    this.fuelReserve = computeMaxPathLength(sites);
    const localCount = Local.cached0 + MAX_CACHED_WORDS - PARAMETER_COUNT;
    this.compiledFunction = compileFunction(
      generateFunctionBody(sections, entries, profile),
      PARAMETER_COUNT,
      localCount,
      workspace.memory,
    );

    const assumedAddresses: number[] = [];
    const readOnlyFlags = workspace.readOnlyFlags.fill(0, 0, MEMORY_SIZE);
    for (const { instruction } of sites.flatMap((site) => site.variants)) {
      for (let wordAddress = instruction.address; wordAddress < instruction.next; wordAddress++) {
        if (profile.volatile[wordAddress] || readOnlyFlags[wordAddress]) continue;
        readOnlyFlags[wordAddress] = 1;
        assumedAddresses.push(wordAddress);
      }
    }
    this.assumedAddresses = new Uint16Array(assumedAddresses);
    this.originalMemory = memory.slice();
    workspace.entries.fill(0);
    entries.forEach(({ address, variants }, index) => {
      if (variants.length > 0) workspace.entries[address] = index + 1;
    });
  }

  hasEntryAt(address: number): boolean {
    return this.workspace.entries[address] > 0;
  }

  /**
   * Lists the assumed addresses whose words in `memory` have changed. The translation is valid only if there are none.
   */
  listOverwrittenAddresses(memory: Uint16Array): number[] {
    const { assumedAddresses, originalMemory } = this;
    const addresses: number[] = [];
    for (let index = 0; index < assumedAddresses.length; index++) {
      if (memory[assumedAddresses[index]] !== originalMemory[assumedAddresses[index]])
        addresses.push(assumedAddresses[index]);
    }
    return addresses;
  }

  /** Executes at most `budget` instructions, in batches. Stops early if fewer than `fuelReserve` remain. */
  run(state: MachineState, budget: number): 'out of fuel' | 'bailed out' {
    const endSteps = state.steps + budget;
    for (;;) {
      // An instruction pushes at most one word, so this limit makes stack overflow checks unnecessary in translated
      // code.
      const fuel =
        Math.min(endSteps - state.steps, MAX_BATCH_SIZE, STACK_LIMIT - state.stack.length) - this.fuelReserve;
      if (fuel < 0) return 'out of fuel';
      if (this.workspace.runBatch(this.compiledFunction, state, fuel) >= 0) return 'bailed out';
    }
  }
}
