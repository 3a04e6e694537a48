import type { Machine } from '../../vm/machine.ts';

/** Exceeds the size of any standard output buffer, which bounds the delay of program output in a trace. */
const MAX_CHARACTERS = 2 ** 14;

/** Recognises the program's own output where a VM wrote it to the same stream as its trace. */
export class MixedOutput {
  private text = '\n';

  /** Records the character that `machine` is about to print, because a VM may log a line after executing it. */
  recordNext(machine: Machine): void {
    const { instruction } = machine;
    if (instruction?.opcode.name !== 'out') return;
    this.text += String.fromCharCode(machine.evaluate(instruction.operands[0]) & 0xff);
    if (this.text.length > 2 * MAX_CHARACTERS) this.text = this.text.slice(-MAX_CHARACTERS);
  }

  hasLine(line: string): boolean {
    return this.text.includes(`\n${line}\n`);
  }

  /** Yields `line`, and then `line` without each longer prefix that the program has printed. */
  *generateSuffixes(line: string): Generator<string> {
    for (let length = 0; length < line.length && this.text.includes(line.slice(0, length)); length++)
      yield line.slice(length);
  }
}
