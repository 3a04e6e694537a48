import { afterEach, describe, expect, it, vi } from 'vitest';
import { interpretInstructions, STACK_LIMIT } from '../../src/vm/interpreter.ts';
import { Machine } from '../../src/vm/machine.ts';
import { Translator } from '../../src/vm/translator/translator.ts';
import { assembleImage } from '../support/assembly.ts';
import { describeShared, readSharedImage, readSharedText } from '../support/shared.ts';
import { summarizeMachineState, trackTranslatedInstructions } from '../support/translation.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

const SLICE_BUDGET = 1_000_000;

/** Runs `source` for `sliceCount` slices on a `Machine` and on the interpreter alone, and asserts equal states. */
function compareWithInterpreter(
  source: string,
  sliceCount: number,
  beforeSlice = (_machine: Machine, _sliceIndex: number) => {},
) {
  const words = assembleImage(source);
  const [actualMachine, referenceMachine] = [new Machine(words), new Machine(words)];
  const counter = trackTranslatedInstructions();
  let stop = actualMachine.run(0);
  for (let sliceIndex = 0; sliceIndex < sliceCount && stop.kind === 'budget'; sliceIndex++) {
    for (const machine of [actualMachine, referenceMachine]) beforeSlice(machine, sliceIndex);
    stop = actualMachine.run(SLICE_BUDGET);
    expect(stop).toEqual(interpretInstructions(referenceMachine, SLICE_BUDGET));
    expect(summarizeMachineState(actualMachine)).toEqual(summarizeMachineState(referenceMachine));
  }
  return { stop, machine: actualMachine, ...counter };
}

const COUNTER_LOOP = 'again: add r0 r0 1 \n jmp again';

describe('hot code is translated and matches the interpreter', () => {
  it.each(
    Object.entries({
      'a loop': COUNTER_LOOP,
      'recursion deeper than the window on the stack': `
      again: set r0 30000 \n call down \n jmp again
      down: jf r0 .end \n push r0 \n push r0 \n add r0 r0 -1 \n call down \n pop r1 \n pop r1 \n add r2 r2 r1
      .end: ret`,
      'recursion that branches, and ends in a tail call': `
      again: set r0 2 \n set r1 40 \n call f \n add r5 r5 r0 \n jmp again
      f: jt r0 .one \n add r0 r1 1 \n ret
      .one: jt r1 .two \n add r0 r0 -1 \n set r1 1 \n call f \n ret
      .two: push r0 \n add r1 r1 -1 \n call f \n set r1 r0 \n pop r0 \n add r0 r0 -1 \n call f \n ret`,
      'a nested routine that sometimes loops, and is otherwise inlined': `
      again: add r0 r0 1 \n call outer \n jmp again
      outer: push r0 \n call inner \n pop r2 \n add r3 r3 r2 \n ret
      inner: and r1 r0 3 \n jf r1 .end
      .loop: add r4 r4 r1 \n add r1 r1 -1 \n jt r1 .loop
      .end: ret`,
      'more pushes in a row than are cached in locals': `
      again: ${'add r0 r0 1 \n push r0 \n'.repeat(15)} ${'pop r2 \n mult r1 r1 3 \n add r1 r1 r2 \n'.repeat(15)}
      jmp again`,
      'a routine with too many paths to copy': `
      again: add r0 r0 1 \n call bits \n jmp again
      bits: ${Array.from({ length: 60 }, (_, n) => `and r1 r0 ${n} \n jf r1 b${n} \n add r2 r2 ${n} \n b${n}: noop`).join('\n')}
      ret`,
      'a jump table': `
      again: add r0 r0 1 \n mod r1 r0 3 \n add r1 r1 table \n rmem r1 r1 \n jmp r1
      a: out 'a' \n jmp again \n b: out 'b' \n c: out 'c' \n jmp again
      table: .word a b c`,
      'a loop that rewrites its own opcode and operand': `
      again: add r0 r0 1 \n and r1 r0 1 \n add r1 r1 9 \n wmem sum r1 \n wmem sum+3 r0
      sum: add r5 r5 0 \n jmp again`,
      'a loop that overwrites itself with the same value': 'again: wmem again 16 \n jmp again',
      'a routine that returns past its argument': `
      again: call show \n .word 'x' \n call show \n .word 'y' \n jmp again
      show: pop r0 \n rmem r1 r0 \n out r1 \n add r0 r0 1 \n push r0 \n ret`,
      coroutines: `
      set r7 second
      first: add r0 r0 1 \n call yield \n jmp first
      second: add r1 r1 r0 \n call yield \n jmp second
      yield: pop r6 \n push r7 \n set r7 r6 \n ret`,
      'a loop whose only jump is a return': 'again: add r0 r0 1 \n push again \n ret',
      'code at the very end of memory': 'jmp last \n .zero 32760 \n last: add r0 r0 1 \n jmp last',
    }),
  )('%s', (_, source) => {
    expect(compareWithInterpreter(source, 5).translated).toBeGreaterThan(3 * SLICE_BUDGET);
  });

  it('reads more input than the workspace window size', () => {
    const { stop, translated } = compareWithInterpreter(
      'again: in r0 \n out r0 \n jmp again',
      5,
      (machine, sliceIndex) => {
        if (sliceIndex === 0) machine.feed('some text\n'.repeat(100_000));
      },
    );
    expect(stop).toEqual({ kind: 'input' });
    expect(translated).toBeGreaterThan(SLICE_BUDGET);
  });

  it('detects an external write to translated code', () => {
    const { machine, translated } = compareWithInterpreter(COUNTER_LOOP, 5, (machine, sliceIndex) => {
      if (sliceIndex === 3) machine.memory.set(assembleImage('add r1 r1 3'));
    });
    expect(machine.registers[1]).toBe((3 * SLICE_BUDGET) % 32768);
    expect(translated).toBeGreaterThan(3 * SLICE_BUDGET);
  });

  it('faults at the limit of the stack', () => {
    const { stop, machine } = compareWithInterpreter(
      'again: push r0 \n call again',
      9,
      (machine, sliceIndex) => {
        if (sliceIndex === 2) machine.stack.append(new Uint16Array(STACK_LIMIT - 2.5 * SLICE_BUDGET));
      },
    );
    expect(stop).toMatchObject({ kind: 'fault', cause: expect.stringContaining('the stack is full') });
    expect(machine.stack.length).toBe(STACK_LIMIT);
  });

  it('faults on a return to just past the end of memory', () => {
    const source = `
      again: add r0 r0 1 \n jf r7 again \n jmp last
      leaf: ret \n .zero 32756
      last: call leaf`;
    const { stop } = compareWithInterpreter(source, 5, (machine, sliceIndex) =>
      machine.registers.fill(Number(sliceIndex === 3), 7),
    );
    expect(stop).toEqual({ kind: 'fault', address: 9, cause: 'address 32768 is outside memory' });
  });

  it('falls back to the interpreter when WebAssembly is unavailable', () => {
    vi.stubGlobal('WebAssembly', undefined);
    expect(compareWithInterpreter(COUNTER_LOOP, 3)).toMatchObject({
      stop: { kind: 'budget' },
      translated: 0,
    });
  });
});

describe('the translator is not invoked', () => {
  it('during a start-up and 10,000 turns', () => {
    const runSpy = vi.spyOn(Translator.prototype, 'run');
    const machine = new Machine(
      assembleImage(`
      set r1 190
      turn: set r0 1850
      .work: add r0 r0 -1 \n jt r0 .work \n add r1 r1 -1 \n jt r1 turn
      in r1 \n jmp turn`),
    );
    for (let turn = 0; turn < 10_000; turn++) {
      expect(machine.run(SLICE_BUDGET).kind).toBe('input');
      machine.feed('\x01');
    }
    expect(machine.steps).toBeGreaterThan(37_000_000);
    expect(runSpy).not.toHaveBeenCalled();
  });

  it('for single steps and for clones, even of a hot machine', () => {
    const machine = new Machine(assembleImage(COUNTER_LOOP));
    machine.run(3 * SLICE_BUDGET);
    const runSpy = vi.spyOn(Translator.prototype, 'run');
    machine.run(1);
    machine.clone().run(SLICE_BUDGET);
    expect(runSpy).not.toHaveBeenCalled();
    machine.run(SLICE_BUDGET);
    expect(runSpy).toHaveBeenCalled();
  });
});

describeShared('the translator on real programs', () => {
  it.each(['sieve', 'xor', 'smc'])('prints the expected output of %s', (name) => {
    const machine = new Machine(readSharedImage(`bench/${name}.bin`));
    expect(machine.run(Infinity)).toEqual({ kind: 'halt' });
    expect(machine.takeOutput().toString()).toBe(readSharedText(`bench/${name}.expected`));
  });

  it('matches the interpreter on a game, including the self-test and decryption', () => {
    const words = readSharedImage('synacor/binaries/oscon2012.bin');
    const [actualMachine, referenceMachine] = [new Machine(words), new Machine(words)];
    for (const machine of [actualMachine, referenceMachine])
      machine.feed(readSharedText('synacor/walkthrough.txt'));
    expect(
      new Translator({ maxProfiledSteps: 50, backoffSteps: 20, initialMissThreshold: 1 }).run(
        actualMachine,
        Infinity,
      ),
    ).toEqual(interpretInstructions(referenceMachine, Infinity));
    expect(summarizeMachineState(actualMachine)).toEqual(summarizeMachineState(referenceMachine));
  });
});
