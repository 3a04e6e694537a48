import { interpretInstructions } from '../vm/interpreter.ts';
import type { Machine } from '../vm/machine.ts';
import { OPCODES } from '../vm/opcodes.ts';
import type { StopReason } from '../vm/stop.ts';
import { FIRST_REGISTER, MAX_VALUE } from '../vm/words.ts';
import { CallCache, type CallFrame } from './call-cache.ts';

/** Sentinel return address of the outermost call. Only a `call` at the end of memory can push the same value. */
const RETURN_ADDRESS = MAX_VALUE;

/** Calls one routine on `machine`, and skips the nested calls whose results are in a `CallCache`. */
export class RoutineCall {
  cacheHitCount = 0;
  private readonly cache: CallCache;
  private readonly initialStackLength: number;
  /** The active nested calls. The first frame never ends, and only collects their register masks. */
  private readonly frames: CallFrame[];
  private sideEffectCount = 0;

  constructor(
    private readonly machine: Machine,
    routine: number,
  ) {
    this.cache = new CallCache(machine.registers);
    this.initialStackLength = machine.stack.length;
    machine.stack.push(RETURN_ADDRESS);
    machine.pc = routine;
    this.frames = [this.createFrame(0)];
  }

  get callDepth(): number {
    return this.frames.length;
  }

  /** Like `Machine.run`, but also stops when the routine returns. */
  run(maxSteps: number): StopReason | { readonly kind: 'return' } {
    const { machine, frames, cache } = this;
    const { memory, stack } = machine;
    // Under the test runner each access to an import is a getter call.
    const [opcodes, firstRegister, runInterpreter] = [OPCODES, FIRST_REGISTER, interpretInstructions];
    for (let steps = 0; steps < maxSteps; steps++) {
      const { pc } = machine;
      const opcode = opcodes[memory[pc]];
      const frame = frames[frames.length - 1];
      // Operands are visited last to first, since an instruction reads its values before it writes its target.
      for (let index = (opcode?.roles.length ?? 0) - 1; index >= 0; index--) {
        const register = memory[pc + 1 + index] - firstRegister;
        if (register < 0) continue;
        if (opcode.roles[index] === 'target') frame.outputMask |= 1 << register;
        else frame.inputMask |= (1 << register) & ~frame.outputMask;
      }
      const stop = runInterpreter(machine, 1);
      if (stop.kind !== 'budget') return stop;

      const { name } = opcode;
      if (name === 'wmem') cache.clear();
      if (name === 'wmem' || name === 'in' || name === 'out') this.sideEffectCount++;
      else if (name === 'call') this.enterCall();
      else if (stack.length < frame.stackLength) {
        // A routine that pops its own return address may depend on it, so it is not cached.
        cache.endCall(frame, name === 'ret' && frame.sideEffectCount === this.sideEffectCount);
        this.exitCall();
      }
      if (machine.pc === RETURN_ADDRESS && stack.length <= this.initialStackLength) return { kind: 'return' };
    }
    return { kind: 'budget' };
  }

  private createFrame(stackLength: number): CallFrame {
    return {
      routine: this.machine.pc,
      stackLength,
      sideEffectCount: this.sideEffectCount,
      inputMask: 0,
      outputMask: 0,
    };
  }

  private enterCall(): void {
    const { machine } = this;
    const frame = this.createFrame(machine.stack.length);
    this.frames.push(frame);
    if (!this.cache.beginCall(frame)) return;
    this.cacheHitCount++;
    machine.pc = machine.stack.words[--machine.stack.length];
    this.exitCall();
  }

  private exitCall(): void {
    const callee = this.frames.pop() as CallFrame;
    const caller = this.frames[this.frames.length - 1];
    caller.inputMask |= callee.inputMask & ~caller.outputMask;
    caller.outputMask |= callee.outputMask;
  }
}
