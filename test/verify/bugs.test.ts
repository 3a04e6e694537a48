import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readBundledGame } from '../../src/storage/game-file.ts';
import { preparePlaythrough } from '../../src/verify/game.ts';
import { buildProgram } from '../../src/verify/program.ts';
import { formatVerification, toJson } from '../../src/verify/report.ts';
import { SUITE } from '../../src/verify/suite/suite.ts';
import { decodeInstruction } from '../../src/vm/instruction.ts';
import { OPCODES } from '../../src/vm/opcodes.ts';
import { isRegister } from '../../src/vm/words.ts';
import { assembleImage } from '../support/assembly.ts';
import { getIterationCount } from '../support/iteration-count.ts';
import { describeShared, readSharedImage } from '../support/shared.ts';
import { verifyToyVm } from './toy-runner.ts';

const getJsonReport = async (...args: Parameters<typeof verifyToyVm>) => toJson(await verifyToyVm(...args));

const getTextReport = async (...args: Parameters<typeof verifyToyVm>) =>
  formatVerification(await verifyToyVm(...args), Infinity);

/** Rows of a bug, the instruction that it must be attributed to, and text that the finding's message must contain. */
// biome-ignore format: a table
const BUGS: [string, string | null, string][] = [
  ['big-endian',                   null,   'big-endian'],
  ['byte per word',                null,   'join each pair of bytes'],
  ['signed low byte',              null,   'signed'],
  ['last word dropped',            null,   'one word short'],
  ['16-bit file size',             null,   'counts bytes in 16 bits'],
  ['memory sized to file',         null,   'only as large as the file'],
  ['memory of 16384',              null,   'Memory is too small'],
  ['memory one short',             null,   'one word too small'],
  ['registers in low memory',      null,   'first words of memory'],
  ['registers not cleared',        null,   'not initialised'],
  ['8-bit registers',              null,   'too narrow'],
  ['32767 is a register',          null,   'begin at 32767'],
  ['r0 is a literal',              null,   '32768 is already r0'],
  ['r7 is a literal',              null,   'is off by one'],
  ['r7 is pc',                     null,   'shares its storage with pc'],
  ['halt is ignored',              'halt', 'continued'],
  ['noop too long',                'noop', 'by 1 word'],
  ['out adds newlines',            'out',  'adds a newline'],
  ['out prints numbers',           'out',  'prints the code'],
  ['out too short',                'out',  'wrong number of words'],
  ['out too long',                 'out',  'wrong number of words'],
  ['out raw a',                    'out',  'operand 32770 as the character'],
  ['set looks up its target',      'set',  'looks up its target'],
  ['set raw b',                    'set',  'probably 32770'],
  ['jump to 0 is no jump',         'jmp',  'destination of 0'],
  ['jmp overshoots',               'jmp',  'advances pc again'],
  ['jmp raw a',                    'jmp',  "It uses the operand 32770 as an address, and not the register's value"],
  ['jt only on 1',                 'jt',   'only on 1'],
  ['jt overshoots',                'jt',   'advances pc again'],
  ['jt too short',                 'jt',   'advance pc by 3 words'],
  ['jt raw a',                     'jt',   'as the condition'],
  ['jt raw b',                     'jt',   'as an address'],
  ['jf inverted',                  'jf',   'condition is inverted'],
  ['jf raw a',                     'jf',   'as the condition'],
  ['jf raw b',                     'jf',   'as an address'],
  ['eq leaves false alone',        'eq',   'writes nothing when'],
  ['eq gives 255',                 'eq',   'not the number 1'],
  ['gt is at least',               'gt',   '"at least"'],
  ['gt is less',                   'gt',   'comparison is reversed'],
  ['add does not wrap',            'add',  'does not reduce the result'],
  ['add looks up its target',      'add',  'wrong location'],
  ['modulus 32767',                'add',  'modulo 32767, and not 32768. The same applies to `mult`'],
  ['mult wraps at 16 bits',        'mult', 'above 32767'],
  ['mod divides',                  'mod',  'left 12 in r1, and not 34. It computes the quotient'],
  ['and is logical',               'and',  'left 1 in r1, and not 325. It computes a logical'],
  ['or is xor',                    'or',   'exclusive or'],
  ['not is negative',              'not',  'a negative number'],
  ['not has 16 bits',              'not',  'more than 15 bits'],
  ['push rejects a literal',       'push', 'rejects a literal'],
  ['push at the bottom',           'push', 'queue'],
  ['push raw a',                   'push', 'as the value'],
  ['stack of 256',                 'push', 'hold 2,000 words'],
  ['stack of 65536',               'push', 'hold 100,000 words'],
  ['pop peeks',                    'pop',  'only peeks'],
  ['pop from the bottom',          'pop',  'bottom of the stack'],
  ['pop looks up its target',      'pop',  'looks up its target'],
  ['pop empty is ignored',         'pop',  'empty stack'],
  ['call pushes itself',           'call', '`call` plus 2'],
  ['call raw a',                   'call', 'as an address'],
  ['separate call stack',          'call', 'stack of its own'],
  ['ret overshoots',               'ret',  'advances pc again'],
  ['ret peeks',                    'ret',  'only peeks'],
  ['ret empty crashes',            'ret',  'not how it ends at `halt`'],
  ['ret empty restarts',           'ret',  'back to the start'],
  ['ret empty is ignored',         'ret',  'continued'],
  ['rmem raw b',                   'rmem', 'as an address'],
  ['wmem swapped',                 'wmem', 'operands swapped'],
  ['wmem raw a',                   'wmem', 'as an address'],
  ['wmem raw b',                   'wmem', 'as the value'],
  ['ret takes 0 for empty',        'ret',  'or an empty stack'],
  ['fetches only from the file',   null,   'length of the file'],
  ['code is a copy',               'wmem', 'a copy of the program'],
  ['in looks up its target',       'in',   'looks up its target'],
  ['in takes the first character', 'in',   'drops the rest'],
  ['in reverses the line',         'in',   'wrong end'],
  ['in drops the newline',         'in',   'strips the newline'],
  ['in ends lines with CR',        'in',   'carriage return'],
  ['in loses spaces',              'in',   'reads words'],
  ['in skips empty lines',         'in',   'skips empty lines'],
  ['in has a short buffer',        'in',   'fixed size'],
  ...['eq', 'gt', 'add', 'mult', 'mod', 'and', 'or'].flatMap((name) =>
    ['b', 'c'].map((operandName): [string, string, string] => [`${name} raw ${operandName}`, name, 'as a number'])),
  ['not raw b',                    'not',  'as a number'],
  ...OPCODES.filter(({ name }) => name !== 'halt' && name !== 'out')
    .map(({ name }): [string, string, string] => [`${name} missing`, name, 'missing']),
];

/** Rows of harmless quirks, and the notes that they must produce in addition to `BASELINE_NOTES`. */
const QUIRKS: [string[], string[]][] = [
  [['verbose'], []],
  [['game patches'], []],
  [['game patches', 'r7 starts set'], ['r7-at-start']],
  [['r7 forced'], ['r7-at-start']],
  [['debugger commands'], []],
  [['built-in walkthrough'], ['own-input']],
  [['normalises input'], ['in-trailing-space', 'in-capitals']],
  [['halt throws'], []],
  [['repeats its output'], []],
  [['spins after halt'], ['exit']],
  [['spins at end of input', 'buffers'], []],
  [['aborts', 'buffers'], []],
  [['writes to standard error'], []],
  [['skips unknown opcodes'], ['unknown-opcode']],
  [['rmem reads registers'], ['rmem-whole-word']],
];
const BASELINE_NOTES = ['mod-by-zero', 'write-to-literal', 'invalid-operand'];

describe('a VM bug', () => {
  it.each(BUGS)('"%s" produces one finding, attributed to %s', async (bug, instruction, expectedText) => {
    expect(await getJsonReport([bug])).toMatchObject({
      ok: false,
      instructions: instruction ? { [instruction]: bug.endsWith('missing') ? 'missing' : 'failed' } : {},
      failures: [{ instruction, message: expect.stringContaining(expectedText) }],
      unknown: [],
    });
  });

  it('is attributed to the same instruction regardless of VM quirks', async () => {
    // Some quirks mask these bugs: halting is unobservable in a VM that never exits, and forcing r7 hides r7 bugs.
    const detectableBugs = BUGS.filter(([bug]) => !/^(halt|out|ret empty|r7|noop missing)/.test(bug));
    const quirkSets = QUIRKS.map(([quirks]) => quirks).filter(([quirk]) => quirk !== 'normalises input');
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...detectableBugs),
        fc.constantFrom(...quirkSets),
        async ([bug, instruction], quirks) => {
          expect(await getJsonReport([bug, ...quirks])).toMatchObject({ failures: [{ instruction }] });
        },
      ),
      { numRuns: getIterationCount(15, 2500) },
    );
  }, 0);

  it.each(['set', 'eq', 'add', 'not', 'pop', 'wmem', 'in'])(
    'in the length of `%s` is detected in a VM that skips unknown opcodes',
    async (name) => {
      expect((await getJsonReport([`${name} too long`, 'skips unknown opcodes'])).failures).toMatchObject([
        { instruction: name, message: expect.stringContaining('advance pc by') },
      ]);
    },
  );

  it('in `halt` is detected even if a subsequent crash loses the output', async () => {
    expect((await getJsonReport(['halt is ignored', 'aborts', 'buffers'])).failures).toMatchObject([
      { instruction: 'halt' },
    ]);
  });

  it('is ordered by severity, and then by test dependency', async () => {
    const { failures } = await getJsonReport(['ret empty crashes', 'wmem raw b', 'set raw b']);
    expect(failures.map(({ instruction }) => instruction)).toEqual(['set', 'wmem', 'ret']);
  });

  it('in `ret` is detected even if `halt` also throws an exception', async () => {
    expect((await getJsonReport(['ret empty crashes', 'halt throws'])).failures).toMatchObject([
      { instruction: 'ret' },
    ]);
  });
});

describe('a VM quirk', () => {
  it.each(QUIRKS)('%j causes no failure', async (quirks, extraNotes) => {
    const { ok, failures, notes, skipped } = await getJsonReport(quirks);
    expect({ ok, failures, skipped }).toEqual({ ok: true, failures: [], skipped: 0 });
    expect(notes.map(({ test }) => test).filter((test) => !BASELINE_NOTES.includes(test))).toEqual(
      extraNotes,
    );
  });

  it.each([
    [['spins after halt', 'buffers'], undefined, 'flush its output first'],
    [['traces to standard output'], undefined, 'Turn its trace off'],
    [[], 50_000, 'longer `--timeout`'],
  ])(
    '%j that makes the result inconclusive produces advice and no failure',
    async (quirks, maxSteps, advice) => {
      expect(await getJsonReport(quirks, { maxSteps })).toMatchObject({
        ok: false,
        failures: [],
        unknown: [{ message: expect.stringContaining(advice) }],
      });
    },
  );
});

describe('the game playthrough', () => {
  const game = preparePlaythrough(readBundledGame().image);

  it('reaches the teleporter, even on a VM that loses output at end of input', async () => {
    expect(game.codes).toHaveLength(5);
    expect(await getJsonReport(['aborts', 'buffers'], { game })).toMatchObject({ ok: true, game: 'passed' });
  });

  it('fails on a wrong code without revealing the expected code', async () => {
    const result = await getJsonReport([], {
      game: { ...game, input: game.input.replace('use tablet\n', '') },
    });
    expect(result.failures).toMatchObject([
      { test: 'game', message: expect.stringContaining('code number 3') },
    ]);
    expect(JSON.stringify(result)).not.toContain(game.codes[2]);
  });

  it('is tried after a breaking finding, and adds no second failure', async () => {
    expect(await getJsonReport(['or is xor'], { game })).toMatchObject({
      failures: [{ test: 'or' }],
      game: 'failed',
    });
  });
});

describeShared('the official game', () => {
  const game = preparePlaythrough(readSharedImage('synacor/binaries/standard-1.bin'));

  it('runs on a VM whose `jmp` takes only literals', async () => {
    const verification = await verifyToyVm(['jmp raw a'], { game });
    expect(toJson(verification)).toMatchObject({
      failures: [{ instruction: 'jmp', severity: 'edge' }],
      game: 'passed',
    });
    expect(formatVerification(verification, Infinity).at(-1)).toMatch(/Yes: it gave the right codes/);
  });

  it.each([
    [25734, 'is right'],
    [1, 'did not lead to the right code'],
  ])('passes with a note on a VM whose teleporter patch sets r7 to %i', async (r7, text) => {
    const patch = (pc, registers, memory) => {
      if (pc !== 5451) return;
      registers[7] = r7;
      memory.set([1, 32768, 6, 18], 6027);
    };
    expect(await getJsonReport([], { game, patch })).toMatchObject({
      ok: true,
      game: 'passed',
      notes: expect.arrayContaining([
        expect.objectContaining({ test: 'teleporter-patch', message: expect.stringContaining(text) }),
      ]),
    });
  });
});

describe('the checklist', () => {
  const listNames = (instructions, status) =>
    Object.keys(instructions).filter((name) => instructions[name] === status);
  const listOtherNames = (names: string[]) =>
    OPCODES.map(({ name }) => name).filter((name) => !names.includes(name));

  it.each([
    ['stops at', 'missing', []],
    ['skips', 'missing', ['skips unknown opcodes']],
    ['has a stub for', 'does nothing', []],
  ])('has no failed instruction for a VM that %s the unwritten ones', async (_, suffix, quirks) => {
    const writtenNames = ['halt', 'jmp', 'out', 'noop'];
    const verification = await verifyToyVm([
      ...quirks,
      ...listOtherNames(writtenNames).map((name) => `${name} ${suffix}`),
    ]);
    expect(listNames(verification.instructions, 'passed')).toEqual(writtenNames);
    expect(listNames(verification.instructions, 'failed')).toEqual([]);
    expect(formatVerification(verification, Infinity).join('\n')).toMatch(
      /^Instructions.*Write `jt` next.*Not yet[^\n]*$/s,
    );
  });

  it('names exactly the missing instructions, whichever they are', async () => {
    await fc.assert(
      fc.asyncProperty(fc.subarray(listOtherNames(['halt', 'out']), { minLength: 1 }), async (names) => {
        const { instructions } = await verifyToyVm(names.map((name) => `${name} missing`));
        expect([listNames(instructions, 'missing'), listNames(instructions, 'failed')]).toEqual([names, []]);
      }),
      { numRuns: getIterationCount(10, 300) },
    );
  });

  it.each([
    [
      'number',
      (code) => `AttributeError: 'VM' object has no attribute 'op${code}'. Did you mean: 'op${code % 2}'?`,
    ],
    [
      'hexadecimal number',
      (code) =>
        `AttributeError: 'VM' object has no attribute 'op_${code.toString(16)}'${code > 21 ? '' : ". Did you mean: 'op_0'?"}`,
    ],
    [
      'name',
      (code) =>
        OPCODES[code]
          ? `AttributeError: 'VM' object has no attribute 'do_${OPCODES[code].name}'`
          : 'IndexError',
    ],
    ['key', (code) => (OPCODES[code] ? `KeyError: '${OPCODES[code].name.toUpperCase()}'` : 'IndexError')],
  ])(
    'names the missing instructions of a VM that looks up its handlers by %s',
    async (_, describeUnknownOpcode) => {
      const names = ['push', 'mult', 'in'];
      const { instructions } = await verifyToyVm(
        names.map((name) => `${name} missing`),
        { describeUnknownOpcode },
      );
      expect([listNames(instructions, 'missing'), listNames(instructions, 'failed')]).toEqual([names, []]);
    },
  );

  it('does not list an instruction as missing because it calls a method that a list lacks', async () => {
    const describeUnknownOpcode = (code) =>
      code === 2 ? "AttributeError: 'list' object has no attribute 'push'" : 'IndexError';
    expect((await verifyToyVm(['push missing'], { describeUnknownOpcode })).instructions.push).toBe('failed');
  });

  it("fits 80 columns, with the VM's output and the failing assembly", async () => {
    const describeUnknownOpcode = (code) => (code === 2 ? 'A long message. '.repeat(9) : '');
    const lines = formatVerification(await verifyToyVm(['push missing'], { describeUnknownOpcode }), 80);
    expect(lines.join('\n')).toContain('A long message.');
    expect(lines.filter((line) => line.length > 80)).toEqual([]);
  });

  it('tests an instruction before `eq` and the jumps exist', async () => {
    const { instructions } = await getJsonReport([
      'jt missing',
      'jf missing',
      'eq missing',
      'mod divides',
      'mult does nothing',
    ]);
    expect(instructions).toMatchObject({
      set: 'passed',
      add: 'passed',
      mod: 'failed',
      mult: 'missing',
      eq: 'missing',
    });
  });

  it('covers the other instructions if `halt` returns to a prompt', async () => {
    const { failures, instructions, skipped } = await getJsonReport(['halt prompts']);
    expect([failures.length, skipped, listOtherNames(listNames(instructions, 'passed'))]).toEqual([
      1,
      0,
      ['halt'],
    ]);
  });
});

it.each([
  [[], 'It should.'],
  [['jt raw b', 'ret empty crashes'], 'It should.'],
  [['push rejects a literal'], 'Unknown'],
  [['or is xor'], 'Probably not, until you fix or.'],
  [['big-endian'], 'No'],
])('answers in the last line whether the game runs with %j', async (quirks, answer) => {
  expect((await getTextReport(quirks)).at(-1)).toContain(`Will your game run? ${answer}`);
});

describe('the suite', () => {
  const programs = SUITE.map((test) => ({ test, ...buildProgram(test.checks) }));

  it('lists each test after its dependencies', () => {
    expect(
      SUITE.filter((test, index) =>
        test.dependencies.some((dependency) => !SUITE.slice(0, index).includes(dependency)),
      ),
    ).toEqual([]);
  });

  it('keeps its code below the commonly patched addresses', () => {
    expect(
      programs.filter(({ getLabelAddress }) => getLabelAddress('end') > 521).map(({ test }) => test.name),
    ).toEqual([]);
  });

  it('covers every instruction with a literal and a register in every operand position', () => {
    const coveredForms = new Set<string>();
    for (const { test, source, getLabelAddress } of programs) {
      const words = assembleImage(source);
      for (let address = 0; address < getLabelAddress('end'); ) {
        const instruction = decodeInstruction(words, address);
        if (instruction?.opcode.name === test.instruction) {
          coveredForms.add(test.instruction);
          for (const [operandIndex, word] of instruction?.operands.entries() ?? [])
            coveredForms.add(
              `${test.instruction} ${operandIndex} ${isRegister(word) ? 'register' : 'literal'}`,
            );
        }
        address = instruction?.next ?? address + 1;
      }
    }
    const forms = OPCODES.flatMap(({ name, roles }) => [
      name,
      ...roles.flatMap((role, operandIndex) =>
        (role === 'target' ? ['register'] : ['register', 'literal']).map(
          (kind) => `${name} ${operandIndex} ${kind}`,
        ),
      ),
    ]);
    expect(forms.filter((form) => !coveredForms.has(form))).toEqual([]);
  });
});
