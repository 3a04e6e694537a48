import { describe, expect, it } from 'vitest';
import { readBundledGame } from '../../src/storage/game-file.ts';
import { compareTrace } from '../../src/verify/trace/compare.ts';
import { readTrace } from '../../src/verify/trace/read.ts';
import { Machine } from '../../src/vm/machine.ts';
import { assembleImage } from '../support/assembly.ts';
import { runCli } from '../support/command-line.ts';
import { describeShared, getSharedPath } from '../support/shared.ts';
import { createTempFile } from '../support/temp-files.ts';

/** Runs `image`, and describes each instruction. `afterStep` can corrupt the machine, as a faulty VM would. */
function recordSteps(image, { input = '', maxSteps = 3000, afterStep = (_machine, _step) => {} } = {}) {
  const machine = new Machine(image);
  machine.feed(input);
  const steps = [];
  while (steps.length < maxSteps && machine.instruction && !machine.isWaiting) {
    const { address, opcode, operands } = machine.instruction;
    const before = [...machine.registers];
    const stop = machine.run(1);
    const output = machine.takeOutput().toString();
    const step = {
      index: steps.length,
      address,
      name: opcode.name,
      code: opcode.code,
      operands,
      before,
      output,
    };
    afterStep(machine, step);
    steps.push({ ...step, after: [...machine.registers], stack: [...machine.stack.getView()] });
    if (stop.kind !== 'budget') break;
  }
  return steps;
}

async function compareTraceText(image, text: string, { max = Infinity, input = undefined } = {}) {
  const trace = readTrace(createTempFile('trace', text));
  const chunks =
    input &&
    (async function* () {
      yield Buffer.from(input);
    })();
  const { isSame, report } = await compareTrace(new Machine(image), { trace, max, input: chunks });
  return { isSame, report: report.join('\n') };
}

const formatHex = (value: number) => value.toString(16).padStart(4, '0');

// biome-ignore format: a table
const TRACE_FORMATS = [
  ['bare addresses',              'first, in decimal; no registers', (s) => `${s.address}\n`],
  ['hexadecimal with no prefix',  'in hexadecimal; no registers',    (s) => `${formatHex(s.address)}  ${s.name} ${s.operands.map(formatHex).join(' ')}\n`],
  ['a step counter first',        'after "pc", in decimal',          (s) => `#${s.index} pc=${s.address} op=${s.code}\n`],
  ['the address last',            'after "@"',                       (s) => `${s.name} ${s.operands.join(', ')} @ ${s.address}\n`],
  ['other mnemonics',             'no registers',                    (s) => `${s.address}: ${{ mult: 'mul', jf: 'jump if not' }[s.name] ?? s.name}\n`],
  ['colours and a timestamp',     'no registers',                    (s) => `12:00:0${s.index % 10}.5 \x1b[32mDEBUG\x1b[0m ${s.address} ${s.name}\n`],
  ['output after each line',      'no registers',                    (s) => `${s.address} ${s.name}\n${s.output}`],
  ['output before each line',     'no registers',                    (s) => `${s.output}${s.address} ${s.name}\n`],
  ['a second line for the stack', 'no registers',                    (s) => `${s.address} ${s.name}\n  stack: ${s.stack.join(' ')}\n`],
  ['registers and then a stack',  'all eight registers before',      (s) => `${s.address} ${s.name} ${s.operands.join(' ')} regs=[${s.before}] stack=[${s.stack}]\n`],
  ['hexadecimal registers first', 'all eight registers before',      (s) => `${s.before.map(formatHex).join(' ')} : ${formatHex(s.address)} ${s.name}\n`],
  ['JSON, after each step',       'all eight registers after',       (s) => `${JSON.stringify({ ip: s.address, r: s.after })}\n`],
  ['named registers',             'all eight registers before',      (s) => `IP: ${s.address} ${s.before.map((value, index) => `R${index}=${value}`).join(' ')}\n`],
  ['registers named in hex',      'all eight registers before',      (s) => `${formatHex(s.address)} ${s.before.map((value, index) => `r${index + 1}=${formatHex(value)}`).join(' ')}\n`],
  ['registers named by letters',  'all eight registers after',       (s) => `${s.address} ${JSON.stringify(Object.fromEntries(s.after.map((value, index) => ['abcdefgh'[index], value])))}\n`],
  ['operand values in hex',       'named registers before',          (s) => `${s.address} ${s.name} ${s.operands.map((word) => (word > 32767 ? `r${word - 32768}(${formatHex(s.before[word - 32768])})` : word)).join(' ')}\n`],
  ['byte offsets',                'hexadecimal, as a byte offset;',  (s) => `${formatHex(2 * s.address)}: ${s.name}\n`],
  ['pc after the fetch',          'after the opcode is fetched',     (s) => `${s.index + 1} pc=${s.address + 1} ${s.name}\n`],
  ['resolved operands',           'all eight registers before',      (s) => `${s.address} ${s.name} ${s.operands.map((word) => s.before[word - 32768] ?? word).join(' ')} | ${s.before.join(' ')}\n`],
] as const;

const PROGRAM_IMAGE = assembleImage(`
        out "2 exits\\n"
        set r1 9
  loop: add r0 r0 r1
        add r1 r1 -1
        jt r1 loop
        push r0
        mult r4 r0 2
        pop r2
        eq r3 r2 45
        jf r3 failed
        halt
  failed: out "bad\\n"
        halt`);

describe.each(TRACE_FORMATS)('a trace with %s', (_, description, formatStep) => {
  const formatTrace = (steps) => `Loaded 0 patches\n30050 words\n${steps.map(formatStep).join('')}\nBye\n`;

  it('matches a correct run of the bundled game', async () => {
    const { image } = readBundledGame();
    const { isSame, report } = await compareTraceText(image, formatTrace(recordSteps(image)), { max: 3000 });
    expect(report).toContain(description);
    expect(report).toContain('No difference in 3,000 instructions.');
    expect(isSame).toBe(true);
  });

  it('attributes the difference to a faulty push', async () => {
    const afterStep = (machine, { name }) => {
      if (name === 'push') machine.stack.words[0] = 32768;
    };
    expect(
      await compareTraceText(PROGRAM_IMAGE, formatTrace(recordSteps(PROGRAM_IMAGE, { afterStep }))),
    ).toEqual({
      isSame: false,
      report: expect.stringMatching(/At fault.*`push r0` at address 30/s),
    });
  });
});

describe('a trace of addresses', () => {
  const formatTrace = (steps) => steps.map(({ address, name }) => `${address} ${name}\n`).join('');

  it('requires the input that the VM read', async () => {
    const image = assembleImage('noop\nout 10\nloop: in r0\neq r1 r0 10\njf r1 loop\nhalt');
    const trace = formatTrace(recordSteps(image, { input: 'ab\n' }));
    await expect(compareTraceText(image, trace)).rejects.toThrow('Pipe in the input');
    expect(await compareTraceText(image, trace, { input: 'ab\n' })).toMatchObject({ isSame: true });
  });

  it('skips a closing summary that starts with a number', async () => {
    const trace = `${formatTrace(recordSteps(PROGRAM_IMAGE))}42 instructions executed\n`;
    expect((await compareTraceText(PROGRAM_IMAGE, trace)).report).toMatch(/No difference.*\nSkipped 1 line/);
  });

  it('is not reported as matching if its later lines do not fit the format', async () => {
    const steps = recordSteps(PROGRAM_IMAGE);
    const trace = formatTrace(steps.slice(0, 10)) + formatTrace(steps.slice(10)).replace(/^(?=.)/gm, 'at_');
    expect(await compareTraceText(PROGRAM_IMAGE, trace)).toEqual({
      isSame: false,
      report: expect.stringContaining('Line 11 was skipped, because it does not fit the format: at_23 add'),
    });
  });
});

it.each([
  ['no addresses', 'noop\nnoop\nout 87\nout 101\nhalt\n'],
  ['only a step counter', '0 noop\n1 noop\n2 out\n3 out\n4 halt\n'],
])('rejects a trace with %s, and shows its first line', async (_, trace) => {
  const image = assembleImage('noop\nnoop\nout "We"\nhalt');
  await expect(compareTraceText(image, trace)).rejects.toThrow(
    /No trace format fits.*\n.*0, 1, 2, 4, 6.*\n {2}(0 )?noop\n/,
  );
});

describeShared('the formats of public VMs', () => {
  it.each([
    ['annotated', 17],
    ['bracketed', 19],
    ['hex', 19],
    ['mixed-with-output', 21],
    ['opcode-numbers', 19],
    ['register-names', 17],
    ['registers-after', 16],
  ])('%s differs at line %i, and the difference is attributed to the wmem', (name, lineNumber) => {
    const [program, trace] = ['program.asm', `${name}.txt`].map((file) =>
      getSharedPath(`cases/traces/${file}`),
    );
    const { status, stdout } = runCli(['run', program, '--against', trace]);
    expect(stdout).toMatch(
      new RegExp(`^Format: .*differ at line ${lineNumber}\\..*At fault.*\`wmem 50 r0\` at address 20`, 's'),
    );
    expect(status).toBe(1);
  });
});
