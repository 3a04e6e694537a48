import { interpretInstructions } from '../vm/interpreter.ts';
import type { Machine } from '../vm/machine.ts';
import { OPCODES, type OpcodeOf } from '../vm/opcodes.ts';
import type { StopReason } from '../vm/stop.ts';
import { isRegister, LAST_REGISTER } from '../vm/words.ts';
import type { DebugMetadata, Watchpoint } from './debug-metadata.ts';
import { type Environment, tryEvaluateExpression } from './expression/evaluate.ts';
import { type Expression, ExpressionError } from './expression/syntax.ts';
import type { StopCondition } from './stop-conditions.ts';

/**
 * Why execution paused. `write` and `printed` are reported after the instruction, `breakpoint` and `read` before it.
 */
export type Pause =
  | { readonly kind: 'breakpoint' }
  | { readonly kind: 'read'; readonly address: number }
  | {
      readonly kind: 'write';
      readonly address: number;
      readonly oldValue: number;
      readonly instructionAddress: number;
    }
  | { readonly kind: 'conditionError'; readonly condition: Expression; readonly cause: string }
  | { readonly kind: 'printed'; readonly text: string }
  | { readonly kind: 'start' }
  | { readonly kind: 'step' };

export function isPause(result: StopReason | Pause): result is Pause {
  return ['breakpoint', 'read', 'write', 'conditionError', 'printed', 'start', 'step'].includes(result.kind);
}

const ADDRESS_FLAGS = { breakpoint: 1, read: 2, write: 4 };

/** Single-steps a machine, and pauses at breakpoints, at watchpoints, or when `stopCondition` returns true. */
export class DebugRunner {
  /** Bitmask of `ADDRESS_FLAGS` for each address, for fast lookup. */
  private readonly flags = new Uint8Array(LAST_REGISTER + 1);
  private readonly hasWatchpoint = { read: false, write: false };
  /** Text breakpoints, keyed by normalised text. */
  private readonly textBreakpoints: Map<string, string>;
  private readonly maxTailLength: number;
  /** The most recent output, normalised. */
  private outputTail: string;

  /** `priorOutput` is the turn's output so far, in which the match of a text breakpoint may start. */
  constructor(
    private readonly machine: Machine,
    private readonly debugMetadata: DebugMetadata,
    priorOutput = '',
    private readonly stopCondition?: StopCondition,
  ) {
    for (const address of debugMetadata.breakpoints.keys()) this.flags[address] |= ADDRESS_FLAGS.breakpoint;
    for (const { access, first, last } of debugMetadata.watchpoints) {
      this.hasWatchpoint[access] = true;
      for (let address = first; address <= last; address++) this.flags[address] |= ADDRESS_FLAGS[access];
    }
    this.textBreakpoints = new Map(
      [...debugMetadata.textBreakpoints].map((text) => [
        normalizeText(Buffer.from(text).toString('latin1')),
        text,
      ]),
    );
    this.maxTailLength = Math.max(0, ...[...this.textBreakpoints.keys()].map(({ length }) => length));
    this.outputTail =
      this.textBreakpoints.size > 0 ? normalizeText(Buffer.from(priorOutput).toString('latin1')) : '';
  }

  /**
   * Like `Machine.run`. It executes an instruction before testing for a pause, so that it can resume from a breakpoint.
   */
  run(maxSteps: number): StopReason | Pause {
    const { machine, flags, hasWatchpoint, stopCondition } = this;
    const { memory } = machine;
    for (let steps = 0; steps < maxSteps; steps++) {
      const instructionAddress = machine.pc;
      const code = memory[instructionAddress];
      const writeAddress = hasWatchpoint.write ? this.findWatchedWrite() : undefined;
      const oldValue = writeAddress === undefined ? 0 : memory[writeAddress];
      const stop = interpretInstructions(machine, 1);
      if (stop.kind !== 'budget') return stop;

      const text =
        code === (19 satisfies OpcodeOf<'out'>) && this.textBreakpoints.size > 0
          ? this.matchTextBreakpoint()
          : undefined;
      if (text !== undefined) return { kind: 'printed', text };
      const pause =
        (writeAddress !== undefined &&
          this.testWatchpoints({ kind: 'write', address: writeAddress, oldValue, instructionAddress })) ||
        (flags[machine.pc] & ADDRESS_FLAGS.breakpoint && testBreakpoint(machine, this.debugMetadata)) ||
        (hasWatchpoint.read && this.testNextReads());
      if (pause) return pause;
      if (stopCondition?.(OPCODES[code].flow, machine.pc)) return { kind: 'step' };
    }
    return { kind: 'budget' };
  }

  /** The watched address that the next instruction will write, if any. */
  private findWatchedWrite(): number | undefined {
    const { memory, pc } = this.machine;
    const role = OPCODES[memory[pc]]?.roles[0];
    if (role !== 'target' && role !== 'sink') return undefined;
    const address = role === 'sink' ? this.machine.evaluate(memory[pc + 1]) : memory[pc + 1];
    return this.flags[address] & ADDRESS_FLAGS.write ? address : undefined;
  }

  /** Tests the watchpoints of each address that the next instruction will read. */
  private testNextReads(): Pause | undefined {
    const { memory, pc } = this.machine;
    const roles = OPCODES[memory[pc]]?.roles ?? [];
    for (let index = 0; index < roles.length; index++) {
      const word = memory[pc + 1 + index];
      const pause =
        (roles[index] !== 'target' && isRegister(word) && this.testRead(word)) ||
        (roles[index] === 'source' && this.testRead(this.machine.evaluate(word)));
      if (pause) return pause;
    }
    return undefined;
  }

  private testRead(address: number): Pause | undefined {
    return this.flags[address] & ADDRESS_FLAGS.read
      ? this.testWatchpoints({ kind: 'read', address })
      : undefined;
  }

  /** Returns `pause` if the condition of any watchpoint on its address is true. */
  private testWatchpoints(pause: Extract<Pause, { kind: Watchpoint['access'] }>): Pause | undefined {
    const { memory, pc } = this.machine;
    const value = memory[pause.address];
    const environment = { memory, pc, old: pause.kind === 'write' ? pause.oldValue : value, new: value };
    for (const { access, first, last, condition } of this.debugMetadata.watchpoints) {
      if (access !== pause.kind || pause.address < first || pause.address > last) continue;
      const result = testCondition(condition, environment, pause);
      if (result) return result;
    }
    return undefined;
  }

  private matchTextBreakpoint(): string | undefined {
    const { words, length } = this.machine.output;
    const character = normalizeText(String.fromCharCode(words[length - 1] & 0xff));
    if (character === ' ' && this.outputTail.endsWith(' ')) return undefined;
    this.outputTail = (this.outputTail + character).slice(-this.maxTailLength);
    for (const [normalizedText, text] of this.textBreakpoints)
      if (this.outputTail.endsWith(normalizedText)) return text;
    return undefined;
  }
}

/** Returns the pause that a breakpoint at pc causes, if any. */
export function testBreakpoint(machine: Machine, { breakpoints }: DebugMetadata): Pause | undefined {
  const condition = breakpoints.get(machine.pc);
  return condition === undefined ? undefined : testCondition(condition, machine, { kind: 'breakpoint' });
}

/** Returns `pause` unless `condition` is false. As in gdb, a condition that cannot be evaluated pauses too. */
function testCondition(
  condition: Expression | null | undefined,
  environment: Environment,
  pause: Pause,
): Pause | undefined {
  if (!condition) return pause;
  const value = tryEvaluateExpression(condition, environment);
  if (value instanceof ExpressionError) return { kind: 'conditionError', condition, cause: value.message };
  return value === 0 ? undefined : pause;
}

/**
 * Converts to lower case and collapses whitespace, since text copied from the screen does not preserve spaces and line
 * breaks.
 */
function normalizeText(bytes: string): string {
  return bytes.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).replace(/[ \t\r\n]+/g, ' ');
}
