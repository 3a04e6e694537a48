import fc from 'fast-check';
import { expect, it } from 'vitest';
import { interpretInstructions } from '../../src/vm/interpreter.ts';
import { Machine } from '../../src/vm/machine.ts';
import { Translator } from '../../src/vm/translator/translator.ts';
import { assembleImage } from '../support/assembly.ts';
import { getIterationCount } from '../support/iteration-count.ts';
import { summarizeMachineState, trackTranslatedInstructions } from '../support/translation.ts';

// A program has `ROUTINE_COUNT` routines of `STATEMENT_COUNT` statements. `@` expands to the routine index, and `$` to
// a unique label.
const ROUTINE_COUNT = 5;
const STATEMENT_COUNT = 5;

const generateText = (strings: TemplateStringsArray, ...parts: fc.Arbitrary<unknown>[]) =>
  fc.tuple(...parts).map((values) => String.raw({ raw: strings }, ...values));
const chooseWeighted = <T>(...choices: [number, fc.Arbitrary<T>][]) =>
  fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const chooseConstant = fc.constantFrom;

const register = generateText`r${fc.nat(7)}`;
const routine = generateText`s${fc.nat(ROUTINE_COUNT - 1)}_0`;
const anyLabel = generateText`s${fc.nat(ROUTINE_COUNT - 1)}_${fc.nat(STATEMENT_COUNT)}`;
const localLabel = generateText`s@_${fc.nat(STATEMENT_COUNT)}`;
const codeWord = generateText`${anyLabel}+${fc.nat(3)}`;
const dataWord = generateText`data+${fc.nat(5)}`;
const value = chooseWeighted<unknown>([6, register], [3, fc.nat(21)], [1, fc.nat(32767)], [1, anyLabel]);
const destination = chooseWeighted([6, localLabel], [2, anyLabel], [1, register], [1, codeWord]);

const statement = chooseWeighted(
  [
    8,
    generateText`${chooseConstant('add', 'mult', 'mod', 'and', 'or', 'eq', 'gt')} ${register} ${value} ${value}`,
  ],
  [2, generateText`${chooseConstant('set', 'not')} ${register} ${value}`],
  [2, generateText`rmem ${register} ${fc.oneof(register, dataWord, codeWord)}`],
  [1, generateText`wmem ${fc.oneof(register, dataWord)} ${value}`],
  [4, generateText`${chooseConstant('jt', 'jf')} ${value} ${destination}`],
  [1, generateText`jmp ${destination}`],
  [4, generateText`call ${chooseWeighted([6, routine], [1, destination])}`],
  [1, generateText`set r7 ${routine} \n call r7`],
  [
    1,
    generateText`and r6 ${register} 1 \n add r6 r6 table \n rmem r6 r6 \n ${chooseConstant('jmp', 'call', 'jt r0')} r6`,
  ],
  [
    2,
    generateText`push ${value} \n ${chooseConstant('noop', 'add r1 r1 1', 'push r2 \n pop r3')} \n pop ${register}`,
  ],
  [
    2,
    fc.oneof(
      generateText`${chooseConstant('push', 'out')} ${value}`,
      generateText`${chooseConstant('pop', 'in')} ${register}`,
    ),
  ],
  // More pushes than translated code caches in locals, then an instruction that may bail out, then pops.
  [
    1,
    generateText`${fc.nat(8).map((count) => 'push r1 \n add r1 r1 1 \n'.repeat(count))} ${chooseConstant('noop', 'mod r0 r0 r2', 'in r0')}
      ${fc.nat(8).map((count) => 'pop r3 \n out r3 \n'.repeat(count))}`,
  ],
  // Bounded recursion, which produces consecutive returns.
  [
    2,
    generateText`and r0 r0 7 \n jf r0 $ \n add r0 r0 -1 \n call ${fc.oneof(chooseConstant('s@_0'), routine)} \n $: add r1 r1 r0`,
  ],
  // An address that is occasionally out of range.
  [
    1,
    generateText`and r4 ${register} 3 \n add r4 r4 mixed \n rmem r4 r4 \n ${chooseConstant('wmem r4 1', 'rmem r0 r4', 'jt r1 r4')}`,
  ],
  // Modified return addresses.
  [1, fc.oneof(generateText`pop r5 \n push ${destination}`, generateText`push ${anyLabel} \n ret`)],
  // Self-modifying code: an arbitrary write, then a repeatedly rewritten opcode, literal and register operand.
  [1, generateText`wmem ${codeWord} ${value}`],
  [1, generateText`and r4 ${register} 3 \n add r4 r4 9 \n wmem $ r4 \n $: add r0 r1 ${value}`],
  [
    1,
    generateText`add r3 r3 1 \n and r4 r3 3 \n add r4 r4 mixed \n rmem r4 r4 \n wmem $+3 r4 \n $: add r1 r1 1`,
  ],
  [1, generateText`wmem $+3 ${register} \n $: ${chooseConstant('add', 'mod')} r1 r1 1`],
  [
    1,
    generateText`and r4 ${register} 3 \n add r4 r4 data \n rmem r4 r4 \n wmem $+${chooseConstant(1, 2)} r4 \n $: not r2 r2`,
  ],
  [
    1,
    generateText`and r4 ${register} 1 \n add r4 r4 table \n rmem r4 r4 \n wmem $+1 r4 \n $: ${chooseConstant('jmp', 'call')} 0`,
  ],
);

const generateFixedArray = <T>(length: number, item: fc.Arbitrary<T>) =>
  fc.array(item, { minLength: length, maxLength: length });

const program = fc
  .tuple(generateFixedArray(ROUTINE_COUNT, generateFixedArray(STATEMENT_COUNT, statement)), anyLabel, routine)
  .map(([routines, ...table]) => {
    const lines = routines.flatMap((statements, routineIndex) =>
      [...statements, routineIndex === 0 ? 'jmp 0' : 'ret'].map(
        (line, statementIndex) =>
          `s${routineIndex}_${statementIndex}: ${line.replaceAll('@', `${routineIndex}`).replaceAll('$', `s${routineIndex}_${statementIndex}_patched`)}`,
      ),
    );
    return [
      ...lines,
      `table: .word ${table.join(' ')}`,
      'mixed: .word 900 901 902 32770',
      'data: .word 32768 32769 32775 5 32776 65535',
    ].join('\n');
  });

const word = fc.oneof(fc.nat(21), fc.nat(200), fc.integer({ min: 32766, max: 32777 }));
const slice = fc.record({
  budget: fc.oneof(fc.integer({ min: 1, max: 60 }), fc.integer({ min: 1, max: 2000 })),
  poke: chooseConstant('nothing', 'nothing', 'nothing', 'memory', 'register', 'pc', 'push', 'top'),
  address: fc.nat(200),
  word,
});

function applyMutation(machine: Machine, { poke, address, word }) {
  if (poke === 'memory') machine.memory[address] = word;
  if (poke === 'register') machine.registers[address % 8] = word;
  if (poke === 'pc') machine.pc = address;
  if (poke === 'push') machine.stack.push(word);
  if (poke === 'top') machine.stack.getView().fill(word, -1);
}

it('produces the same state as the interpreter for any program, budgets and external mutations', () => {
  const counter = trackTranslatedInstructions();
  let totalSteps = 0;

  const property = fc.property(
    program,
    generateFixedArray(30, slice),
    fc.integer({ min: 1, max: 40 }),
    (source, slices, maxProfiledSteps) => {
      const words = assembleImage(source);
      const [translatedMachine, referenceMachine] = [new Machine(words), new Machine(words)];
      const translator = new Translator({ maxProfiledSteps, backoffSteps: 3, initialMissThreshold: 0.2 });
      for (const slice of slices) {
        const stop = interpretInstructions(referenceMachine, slice.budget);
        expect(translator.run(translatedMachine, slice.budget)).toEqual(stop);
        expect(summarizeMachineState(translatedMachine)).toEqual(summarizeMachineState(referenceMachine));
        for (const machine of [translatedMachine, referenceMachine]) {
          machine.takeOutput();
          if (stop.kind === 'input') machine.feed('some input\n'.repeat(slice.address));
          else if (stop.kind !== 'budget') machine.pc = 0;
          applyMutation(machine, slice);
        }
      }
      totalSteps += translatedMachine.steps;
    },
  );
  fc.assert(property, { numRuns: getIterationCount(300, 5000) });
  expect(counter.translated / totalSteps).toBeGreaterThan(0.5);
});
