// Generates the body of the WebAssembly function. For example, a small program translates as follows:
//
//                           loop DISPATCH:
//                             jump to the section that `entry` names
//     count: push r0          loop count:
//            add r1 r1 r0       if fuel < 0: pc = count; exit
//            pop r2             cached0 = r0; r1 = (r1 + r0) & 32767; r2 = cached0
//            jt r1 count        if r1: fuel -= 4; jump to count
//            ret                entry = entries[the top of the stack]
//                               if entry = 0: fuel -= 4; pc = the ret; exit
//                               drop the top of the stack; fuel -= 5; jump to DISPATCH
//
// Fuel is the number of instructions that may still run. It is checked only at entries, of which every
// loop has one, so a batch stops a few instructions after its fuel is exhausted.
//
// State updates are deferred across straight-line code. Instructions are counted statically, while
// the code is generated, and a pushed word is cached in a local, from which a `pop` or a `ret` can read it
// without a memory access. Pending updates are flushed before any jump or exit, and at every join point.
import type { Instruction } from '../instruction.ts';
import type { Site, Variant } from './discover.ts';
import {
  computeCachedCountAfter,
  emitInstructionGuard,
  emitIsZero,
  emitStackSpill,
  translateInstruction,
} from './effects.ts';
import type { Profile } from './profile.ts';
import type { Section } from './sections.ts';
import {
  emitBinaryOp,
  emitBlock,
  emitConstant,
  emitIf,
  emitJump,
  emitJumpTable,
  emitLocalGet,
  emitLocalSet,
  emitLoop,
  emitNestedBlocks,
  type Wasm,
} from './wasm.ts';
import {
  emitEntryLookup,
  emitLoadRegisters,
  emitStoreRegisters,
  Local,
  MAX_CACHED_WORDS,
  PARAMETER_COUNT,
} from './workspace.ts';

/** Deferred updates: `steps` not yet subtracted from the fuel, and `cachedCount` pushed words not yet spilled. */
type PendingUpdates = { readonly steps: number; readonly cachedCount: number };

const NO_PENDING_UPDATES: PendingUpdates = { steps: 0, cachedCount: 0 };
const EXIT_LABEL = {};
const DISPATCH_LABEL = {};

/** `entries` are numbered from 1, in order. The dispatcher treats 0 as no entry. */
export function generateFunctionBody(sections: Section[], entries: Site[], profile: Profile): Wasm {
  const writer = new SectionWriter(entries, profile);
  const parts = sections.map(
    (section, index) => [section[0], () => writer.write(section, sections[index + 1]?.[0])] as const,
  );
  return [
    emitLoadRegisters(),
    emitEntryLookup(emitLocalGet(Local.pc)),
    emitBlock(
      EXIT_LABEL,
      emitLoop(
        DISPATCH_LABEL,
        emitNestedBlocks(emitJumpTable(emitLocalGet(Local.entry), [EXIT_LABEL, ...entries]), parts),
      ),
    ),
    emitStoreRegisters(),
    Array.from({ length: PARAMETER_COUNT }, (_, local) => emitLocalGet(local)),
  ];
}

/** Emits code for sections, which must be passed to `write` in order. */
class SectionWriter {
  private readonly entryNumbers: Map<Site, number>;
  /** The first sites of the sections already emitted. They are reachable only through the dispatcher. */
  private readonly emittedSectionHeads = new Set<Site>();
  private readonly jumpTargets = new Set<Site | Section>();
  private section: Section = [];
  /** The deferred updates before the instruction that is being emitted. */
  private pendingUpdates = NO_PENDING_UPDATES;

  constructor(
    entries: Site[],
    private readonly profile: Profile,
  ) {
    this.entryNumbers = new Map(entries.map((site, index) => [site, index + 1]));
  }

  /** Control falls through from the end of `section` to `nextSectionHead`. */
  write(section: Section, nextSectionHead?: Site): Wasm {
    this.section = section;
    const [firstSite] = section;
    const prologue = firstSite.isEntry
      ? [emitIf(emitBinaryOp(emitLocalGet(Local.fuel), '<', 0), this.emitExit(firstSite))]
      : [];
    const parts: [Site, Wasm[]][] = [];
    section.forEach((site, index) => {
      const part = parts.at(-1)?.[1] ?? prologue;
      const nextSite: Site | undefined = section[index + 1];
      part.push(this.emitSite(site, nextSite ?? nextSectionHead));
      if (nextSite && !this.jumpTargets.has(nextSite) && this.pendingUpdates.cachedCount < MAX_CACHED_WORDS)
        return;
      part.push(emitPendingUpdates(this.pendingUpdates));
      this.pendingUpdates = NO_PENDING_UPDATES;
      if (nextSite) parts.push([nextSite, []]);
    });
    this.emittedSectionHeads.add(firstSite);
    const code = emitNestedBlocks(prologue, parts);
    return this.jumpTargets.has(section) ? emitLoop(section, code) : code;
  }

  /** If the program rewrites the instruction at `site`, the emitted code first checks which variant is in memory. */
  private emitSite(site: Site, nextSite?: Site): Wasm {
    if (site.variants.length === 0) return this.emitExit(site);
    const [primaryVariant, ...otherVariants] = site.variants;
    const emitVariantGuard = ({ instruction }: Variant): Wasm =>
      emitInstructionGuard(instruction, this.profile.volatile);
    const code = [
      otherVariants.map((variant) => emitIf(emitVariantGuard(variant), this.emitVariant(variant))),
      this.profile.isVolatile(primaryVariant.instruction)
        ? emitIf(emitIsZero(emitVariantGuard(primaryVariant)), this.emitExit(site))
        : [],
      this.emitVariant(primaryVariant, nextSite),
    ];
    const fallsThrough = (primaryVariant.next ?? primaryVariant.destination) === nextSite;
    this.pendingUpdates = fallsThrough
      ? this.computePendingUpdates(primaryVariant.instruction)
      : NO_PENDING_UPDATES;
    return code;
  }

  /** Emits one instruction, followed by a jump unless its successor is `nextSite`. */
  private emitVariant({ instruction, next, destination: predictedSite }: Variant, nextSite?: Site): Wasm {
    const effect = translateInstruction(instruction, this.profile.volatile, this.pendingUpdates.cachedCount);
    const { condition, bailoutCondition, destination, action = [] } = effect;
    const pendingUpdates = this.computePendingUpdates(instruction);
    const successor = next ?? predictedSite;
    const continuation = successor === nextSite ? [] : this.emitJumpToSite(successor, pendingUpdates);
    if (!destination)
      return [
        bailoutCondition ? emitIf(bailoutCondition, this.emitExit(instruction)) : [],
        action,
        continuation,
      ];
    const dispatchCode = [
      emitEntryLookup(destination),
      emitIf(emitIsZero(emitLocalGet(Local.entry)), this.emitExit(instruction)),
      action,
      emitPendingUpdates(pendingUpdates),
      emitJump(DISPATCH_LABEL),
    ];
    const isSpeculative = this.profile.isIndirectJump(instruction);
    const takenPath = predictedSite
      ? [
          isSpeculative ? emitIf(emitBinaryOp(destination, '!=', predictedSite.address), dispatchCode) : [],
          action,
        ]
      : dispatchCode;
    return [
      condition
        ? emitIf(condition, [takenPath, this.emitJumpToSite(predictedSite, pendingUpdates)])
        : takenPath,
      continuation,
    ];
  }

  private emitJumpToSite(site: Site | undefined, pendingUpdates: PendingUpdates): Wasm {
    if (!site) return [];
    if (this.emittedSectionHeads.has(site))
      return [
        emitPendingUpdates(pendingUpdates),
        emitLocalSet(Local.entry, emitConstant(Number(this.entryNumbers.get(site)))),
        emitJump(DISPATCH_LABEL),
      ];
    const label = site === this.section[0] ? this.section : site;
    this.jumpTargets.add(label);
    return [emitPendingUpdates(pendingUpdates), emitJump(label)];
  }

  /** Emits an exit from the function with pc at `address`, without executing the instruction at `address`. */
  private emitExit({ address }: Site | Instruction): Wasm {
    return [
      emitPendingUpdates(this.pendingUpdates),
      emitLocalSet(Local.pc, emitConstant(address)),
      emitJump(EXIT_LABEL),
    ];
  }

  private computePendingUpdates(instruction: Instruction): PendingUpdates {
    return {
      steps: this.pendingUpdates.steps + 1,
      cachedCount: computeCachedCountAfter(instruction, this.pendingUpdates.cachedCount),
    };
  }
}

function emitPendingUpdates({ steps, cachedCount }: PendingUpdates): Wasm {
  return [
    steps > 0 ? emitLocalSet(Local.fuel, emitBinaryOp(emitLocalGet(Local.fuel), '-', steps)) : [],
    emitStackSpill(cachedCount),
  ];
}
