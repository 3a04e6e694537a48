// Runs the decompiled routines of whole games against the machine, from states recorded during a walkthrough.
import { describe, expect, it } from 'vitest';
import { runTaskSync } from '../../../src/common/task.ts';
import { analyzeProgram, decompileRoutine } from '../../../src/debugger/decompiler/pipeline.ts';
import { OPTIONAL_RUNTIME } from '../../../src/debugger/decompiler/runtime.ts';
import { interpretInstructions } from '../../../src/vm/interpreter.ts';
import { Machine } from '../../../src/vm/machine.ts';
import { MEMORY_SIZE } from '../../../src/vm/words.ts';
import { adventure } from '../../support/bundled.ts';
import { describeShared, readSharedImage, readWalkthrough } from '../../support/shared.ts';
import { compileScript, createListing, createScript, decompileImage, runMachine } from './harness.ts';

const CALL_OPCODE = 17;
const RECORDED_CALL_NUMBERS = [1, 2, 3, 10, 30, 100, 1000];
/** Instruction limit for one call. It excludes long-running routines such as the teleporter check. */
const MAX_CALL_STEPS = 1_000_000;

interface Game {
  image: Uint16Array;
  beforeTuning: readonly string[];
  afterTuning: readonly string[];
  check: { address: number; r7: number; expected: number };
}

function bootImage(image: Uint16Array) {
  const machine = new Machine(image);
  machine.run(10_000_000);
  return machine.memory.slice(0, MEMORY_SIZE);
}

/** Plays `game` to the end, and returns clones of the machine at the start of some calls of each routine. */
function recordCalls({ image, beforeTuning, afterTuning, check }: Game) {
  const machine = new Machine(image);
  const callCounts = new Map<number, number>();
  const states: Machine[] = [];
  for (const commands of [beforeTuning, afterTuning]) {
    machine.feed(`${commands.join('\n')}\n`);
    for (let isCall = false; ; ) {
      if (isCall && machine.pc === check.address) {
        machine.registers[0] = check.expected;
        machine.pc = machine.stack.words[--machine.stack.length];
      } else if (isCall) {
        callCounts.set(machine.pc, (callCounts.get(machine.pc) ?? 0) + 1);
        if (RECORDED_CALL_NUMBERS.includes(callCounts.get(machine.pc))) states.push(machine.clone());
      }
      isCall = machine.memory[machine.pc] === CALL_OPCODE;
      if (interpretInstructions(machine, 1).kind !== 'budget') break;
    }
    machine.registers[7] = check.r7;
  }
  return states;
}

/** Runs a clone of `state` until its routine returns. Returns undefined if it stops or exceeds `MAX_CALL_STEPS`. */
function finishCall(state: Machine) {
  const machine = state.clone();
  const returnAddress = state.stack.getView().at(-1);
  while (machine.pc !== returnAddress || machine.stack.length >= state.stack.length)
    if (machine.steps - state.steps > MAX_CALL_STEPS || interpretInstructions(machine, 1).kind !== 'budget')
      return undefined;
  return machine;
}

/** Compiles the code that `synacor decompile` prints for reading, and returns a function that runs one call. */
function compileListing(image: Uint16Array) {
  const code = decompileImage(image);
  const program = runTaskSync(analyzeProgram(createListing(image)));
  const addresses = [...program.routines.keys()];
  const constants = [...new Set(code.match(/\b(var|str|list|room|item)_\d+/g))];
  const loadRoutines = new Function(
    ...['memory', 'out', 'input', 'callIndirect'],
    `'use strict';\n${code}\n${OPTIONAL_RUNTIME.ExplicitStack}
    ${constants.map((name) => `const ${name} = ${name.split('_')[1]};`).join('')}
    ${addresses.map((address) => `fn_${address}.address = ${address};`).join('')}
    return { ${addresses.map((address) => `${address}: fn_${address}`)} };`,
  );
  const runCall = (state: Machine) => {
    const memory = state.memory.slice(0, MEMORY_SIZE);
    const inputBytes = [...state.input.getView()];
    let output = '';
    const callIndirect = (address: number, registers: Record<string, number>) => {
      const { parameters, results } = runTaskSync(decompileRoutine(program, address));
      const values = [routines[address](...parameters.map((register) => registers[`r${register}`]))].flat();
      for (const [index, register] of results.entries()) registers[`r${register}`] = values[index];
      return registers;
    };
    const out = (value: string | number) => {
      output += typeof value === 'string' ? value : String.fromCharCode(value & 255);
    };
    const routines = loadRoutines(memory, out, () => inputBytes.pop(), callIndirect);
    const registers = callIndirect(
      state.pc,
      Object.fromEntries([...state.registers].map((value, index) => [`r${index}`, value])),
    );
    return { memory, output, registers };
  };
  return { program, runCall };
}

function defineGameTests(getGame: () => Game, minRoutineCount: number) {
  it('has routines that behave as on the machine, from states recorded in play', () => {
    const game = getGame();
    const { program, runCall } = compileListing(bootImage(game.image));
    const testedRoutines = new Set<number>();
    const states = recordCalls(game);
    // A routine that the walkthrough never calls is run from the last recorded state.
    const lastState = states.at(-1);
    for (const address of program.routines.keys())
      if (!states.some(({ pc }) => pc === address))
        states.push(Object.assign(lastState.clone(), { pc: address }));
    for (const state of states) {
      const { graph, results } = runTaskSync(decompileRoutine(program, state.pc));
      const expected = graph.stackEffect === undefined && finishCall(state);
      if (!expected) continue;
      const { memory, output, registers } = runCall(state);
      const name = `fn_${state.pc}`;
      expect(output, name).toBe(expected.takeOutput().toString('latin1'));
      expect(
        memory.findIndex((word, address) => word !== expected.memory[address]),
        name,
      ).toBe(-1);
      for (const register of results)
        expect(registers[`r${register}`], name).toBe(expected.registers[register]);
      testedRoutines.add(state.pc);
    }
    expect(testedRoutines.size).toBeGreaterThanOrEqual(minRoutineCount);
  });

  it('needs no fallback for nine routines in ten', () => {
    const { image } = getGame();
    for (const memory of [image, bootImage(image)]) {
      const routines = decompileImage(memory).split('\n\n');
      const fallbacks = routines.filter((code) => /ExplicitStack|switch \(pc\)/.test(code));
      expect(fallbacks.length / routines.length).toBeLessThan(0.1);
    }
  });

  it('plays as a standalone script, from the self-test to the teleporter', () => {
    const { image, beforeTuning } = getGame();
    const input = `${[...beforeTuning, 'help', 'inv', 'look teleporter', 'drop tablet', 'xyzzy'].join('\n')}\n`;
    expect(compileScript(createScript(image))([], input)).toEqual(
      runMachine(image, { input, budget: 10_000_000 }),
    );
  });

  it("runs the teleporter's check as a standalone script", () => {
    const { image, check } = getGame();
    const runScript = compileScript(createScript(image, check.address));
    for (const registers of [
      [0, 32767],
      [1, 0, 0, 0, 0, 0, 0, 9],
      [2, 7, 0, 0, 0, 0, 0, 5],
      [3, 2, 0, 0, 0, 0, 0, 2],
    ])
      expect(runScript(registers)).toEqual(
        runMachine(image, { address: check.address, registers, budget: 10_000_000 }),
      );
  });
}

describe('the bundled game', () => {
  const { image, walkthrough, answers, getAddress } = adventure;
  defineGameTests(
    () => ({ image, ...walkthrough, check: { ...answers.teleporter, address: getAddress('check') } }),
    35,
  );
});

for (const [name, address] of [
  ['standard-1', 6027],
  ['oscon2012', 6049],
] as const) {
  describeShared(`${name}.bin`, () => {
    const image = readSharedImage(`synacor/binaries/${name}.bin`);
    const commands = readWalkthrough();
    const check = { address, r7: 25734, expected: 6 };
    defineGameTests(
      () => ({ image, beforeTuning: commands.slice(0, 53), afterTuning: commands.slice(53), check }),
      80,
    );

    it("shows the teleporter's check as three lines, before and after booting", () => {
      for (const memory of [image, bootImage(image)])
        expect(decompileImage(memory).replaceAll(`fn_${address}`, 'f')).toContain(`function f(r0, r1, r7) {
  if (r0 === 0) return (r1 + 1) % 32768;
  if (r1 === 0) return f(r0 - 1, r7, r7);
  return f(r0 - 1, f(r0, r1 - 1, r7), r7);
}`);
    });
  });
}
