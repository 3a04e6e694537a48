// Static analysis of a memory image, shared by `synacor disasm`, the Code pane and the commands that inspect the
// program. Passes run in order of decreasing confidence, and each claims only unclaimed words: rooms and items, code,
// strings, hidden text, then tables. The remaining words are plain data.
import { isTextCharacter } from '../../asm/quoting.ts';
import { decodeInstruction, type Instruction } from '../../vm/instruction.ts';
import { MEMORY_SIZE } from '../../vm/words.ts';
import { findCode } from './code.ts';
import { findHiddenText, type HiddenText } from './hidden-text.ts';
import { MemoryLayout } from './layout.ts';
import { GeneratedNames } from './names.ts';
import { findRecords, findTables } from './records.ts';
import { type Reference, visitReferences } from './references.ts';
import { findRoutines, type Routine } from './routines.ts';
import { findStrings } from './strings.ts';

/** Replaces claimed words during the string search, since it is neither a valid character nor a valid length. */
const CLAIMED_WORD_SENTINEL = 0xffff;

export class Analysis {
  /** A copy of the words that were analysed. */
  readonly memory: Uint16Array;
  readonly layout: MemoryLayout;
  readonly names = new GeneratedNames();
  readonly routines: readonly Routine[];
  readonly hiddenTexts: readonly HiddenText[];
  readonly instructions: readonly Instruction[];
  /** Each hidden text has two keys: its own address and its `callAddress`. */
  private readonly hiddenTextsByAddress = new Map<number, HiddenText>();
  private references?: Map<number, Reference[]>;

  /** `instructionAddress`, if given, is treated as the start of an instruction regardless of the heuristics. */
  constructor(words: Uint16Array, instructionAddress?: number) {
    const memory = words.slice(0, MEMORY_SIZE);
    const layout = new MemoryLayout(memory.length);
    [this.memory, this.layout] = [memory, layout];

    const entryPoints = [0, ...findRecords(memory, layout)];
    const code = findCode(
      memory,
      layout,
      instructionAddress === undefined ? entryPoints : [instructionAddress, ...entryPoints],
    );
    this.instructions = code.instructions;
    this.routines = findRoutines(code, entryPoints);

    const unclaimedMemory = memory.map((word, address) =>
      layout.isFree(address) ? word : CLAIMED_WORD_SENTINEL,
    );
    for (const address of findStrings(unclaimedMemory))
      layout.claim('string', address, address + 1 + memory[address]);

    this.hiddenTexts = findHiddenText(memory, layout, code.instructions);
    for (const hiddenText of this.hiddenTexts) {
      this.hiddenTextsByAddress.set(hiddenText.callAddress, hiddenText);
      if (layout.claim('hidden', hiddenText.address, hiddenText.endAddress))
        this.hiddenTextsByAddress.set(hiddenText.address, hiddenText);
    }

    findTables(memory, layout, (word) => this.findRoutine(word)?.address === word);
    this.generateNames();
    this.foldOutput();
  }

  /** Returns the hidden text that is stored at `address`, or printed by the call at `address`. */
  getHiddenText(address: number): HiddenText | undefined {
    return this.hiddenTextsByAddress.get(address);
  }

  isCode(address: number): boolean {
    const kind = this.layout.getKind(address);
    return kind === 'instruction' || kind === 'output';
  }

  startsInstruction(address: number): boolean {
    if (!this.isCode(address)) return false;
    const block = this.layout.getBlock(address);
    return block.kind === 'output' ? (address - block.address) % 2 === 0 : address === block.address;
  }

  /** Returns the instruction that contains `address`, or undefined if `address` is not code. */
  findInstruction(address: number): Instruction | undefined {
    if (!this.isCode(address)) return undefined;
    let start = address;
    while (!this.startsInstruction(start)) start--;
    return decodeInstruction(this.memory, start);
  }

  /** Returns the routine that contains `address`, or undefined if `address` is not code. */
  findRoutine(address: number): Routine | undefined {
    if (!this.isCode(address)) return undefined;
    let [low, high] = [0, this.routines.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.routines[middle].address <= address) low = middle;
      else high = middle;
    }
    return this.routines[low];
  }

  /** Returns the references to the address or register `target`: instructions first, in address order. */
  getReferencesTo(target: number): readonly Reference[] {
    if (!this.references) {
      const index = new Map<number, Reference[]>();
      visitReferences(this.memory, this.layout, this.instructions, (reference) => {
        const targetReferences = index.get(reference.to);
        if (targetReferences) targetReferences.push(reference);
        else index.set(reference.to, [reference]);
      });
      this.references = index;
    }
    return this.references.get(target) ?? [];
  }

  private generateNames(): void {
    const { layout, names } = this;
    visitReferences(this.memory, layout, this.instructions, ({ kind, to, isAddress }) => {
      if (!isAddress) return;
      if (kind === 'call') names.add('fn', to);
      else if (kind === 'jump') names.add('at', to);
      else if (kind === 'read' || kind === 'write') names.add('var', to);
      else if (layout.hasBlock('string', to) || layout.hasBlock('hidden', to)) names.add('str', to);
      else if (layout.hasBlock('list', to)) names.add('list', to);
    });
    // Address 0 is named only if it is referenced.
    for (const { address } of this.routines) if (address > 0) names.add('fn', address);
    for (const { kind, address } of layout.iterateBlocks())
      if (kind === 'room' || kind === 'item') names.add(kind, address);
  }

  /** Merges consecutive `out` instructions into one block per line of output. */
  private foldOutput(): void {
    let start: number | undefined;
    this.instructions.forEach((instruction, index) => {
      if (!isTextOutput(instruction)) return;
      start ??= instruction.address;
      const nextInstruction = this.instructions.at(index + 1);
      const isLineEnd = String.fromCharCode(instruction.operands[0]) === '\n';
      if (nextInstruction?.address === instruction.next && isTextOutput(nextInstruction) && !isLineEnd)
        return;
      this.layout.replace('output', start, instruction.next);
      start = undefined;
    });
  }
}

function isTextOutput({ opcode, operands }: Instruction): boolean {
  return opcode.name === 'out' && isTextCharacter(operands[0]);
}
