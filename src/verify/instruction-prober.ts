// Distinguishes a missing instruction from a faulty one, and checks the instructions that no test could reach.
//
// An instruction is missing if the VM treats it as it treats the invalid opcode 22, or if it has no effect.
import { words } from 'es-toolkit';
import { quoteLiteral } from '../asm/quoting.ts';
import { findOpcodeByName, type Mnemonic, OPCODES, type Opcode } from '../vm/opcodes.ts';
import type { Finding } from './finding.ts';
import { buildProgram, formatAssemblyLines, type TestProgram } from './program.ts';
import { extractOutputExcerpt, getProgramOutput, type RunResult } from './runner.ts';
import { PROBES, type Probe } from './suite/probes.ts';
import type { TestExecutor } from './test-executor.ts';

export type ProbeResult =
  | { readonly kind: 'works' | 'inconclusive' }
  /** `unknown-opcode` and `no-effect` mean that the instruction is missing. */
  | { readonly kind: 'unknown-opcode' | 'no-effect' | 'wrong-result'; readonly finding: Finding };

const INVALID_OPCODE = OPCODES.length;
const INPUT = 'kwkyw\n';
const UNIMPLEMENTED_PATTERN = /(?:not|un)\W?(?:yet )?implemented|\btodo\b/i;
const UNKNOWN_OPCODE_PATTERN =
  /(?:unknown|unhandled|unsupported|unrecogni[sz]ed|invalid|illegal|bad) (?:op(?!erand)|instr)/i;
/** A failed look-up of a handler by name, in Python or Ruby. Built-in types are excluded: `list.push` is a bug. */
const MISSING_HANDLER_PATTERN =
  /(?:(?:'(?!None)[A-Z]\w*' object|module '\w+') has no attribute|KeyError:|undefined method(?!.*(?:Array|nil))) ['`](\w+)'/;

export class InstructionProber {
  private readonly results = new Map<Mnemonic, Promise<ProbeResult>>();
  private invalidOpcodeRun?: Promise<RunResult>;

  /** `verifiedInstructions` have passed their tests, and are not probed. */
  constructor(
    private readonly executor: TestExecutor,
    private readonly verifiedInstructions: ReadonlySet<string>,
  ) {}

  probe(name: Mnemonic): Promise<ProbeResult> {
    const probe = PROBES[name];
    if (this.verifiedInstructions.has(name)) return Promise.resolve({ kind: 'works' });
    if (!probe) return Promise.resolve({ kind: 'inconclusive' });
    const result = this.results.get(name) ?? this.runProbe(findOpcodeByName(name) as Opcode, probe);
    this.results.set(name, result);
    return result;
  }

  private async runProbe(opcode: Opcode, probe: Probe): Promise<ProbeResult> {
    const { name } = opcode;
    this.invalidOpcodeRun ??= this.executor.runUnspecified(buildProbeProgram(`.word ${INVALID_OPCODE}`));
    const invalidOpcodeRun = await this.invalidOpcodeRun;
    const skipsUnknownOpcodes = this.hasFinished(invalidOpcodeRun);
    const isWorking = async (other: Mnemonic): Promise<boolean> =>
      other !== name && (await this.probe(other)).kind === 'works';
    const pushResult = probe.stackSetup && (await this.probe('push')).kind;
    const lacksSetup = pushResult === 'unknown-opcode';

    // The `noop` instructions absorb a wrong instruction length, which would otherwise look like an unknown opcode.
    const padding = (await isWorking('noop')) ? 'noop\nnoop\nnoop' : '';
    const program = buildProbeProgram(
      `${lacksSetup ? '' : (probe.stackSetup ?? '')}\n${probe.code}\n.next:\n${padding}`,
    );
    const run = await this.executor.runUnspecified(program);
    const hasFinished = this.hasFinished(run);
    const unknownOpcodeResult: ProbeResult = {
      kind: 'unknown-opcode',
      finding: createMissingFinding(opcode, program, 'It treats it as an unknown opcode, so it is missing.'),
    };
    // A silent stop is also the correct response to an empty stack.
    const isAmbiguous = hasFinished || (lacksSetup && extractOutputExcerpt(run).length === 0);
    if (reportsUnknownOpcode(run, opcode) || (!isAmbiguous && hasSameFault(run, opcode, invalidOpcodeRun)))
      return unknownOpcodeResult;
    if (!hasFinished || lacksSetup) return { kind: 'inconclusive' };

    const hasSentinel = !probe.usesRegister || (await isWorking('set'));
    const effectProgram = buildProbeProgram(
      `${probe.usesRegister && hasSentinel ? "set r2 'j'" : ''}\n${probe.effect}`,
    );
    const output = /zv([^{]*)/.exec(getProgramOutput(await this.executor.runUnspecified(effectProgram)))?.[1];
    const { expectedOutput = 'k' } = probe;
    if (output?.startsWith(expectedOutput)) return { kind: 'works' };
    // biome-ignore lint/suspicious/noControlCharactersInRegex: the opcodes of `out` and `noop`, printed as characters
    if (skipsUnknownOpcodes && /[\x13\x15]/.test(getProgramOutput(run))) return unknownOpcodeResult;
    // The result of `push` is visible only through `pop`.
    if (!output || name === 'push') return { kind: 'inconclusive' };
    // Without a sentinel, a shared fault in writing registers would make every instruction appear to be missing.
    const hasNoEffect = hasSentinel
      ? /^j(?!k)/.test(output)
      : /^\0+$/.test(output) && (name === 'set' || skipsUnknownOpcodes);
    if (hasNoEffect)
      return {
        kind: 'no-effect',
        finding: createMissingFinding(opcode, effectProgram, 'It has no effect, so it is probably missing.'),
      };
    // A built-in walkthrough may supply the character that `in` reads.
    if (!hasSentinel || name === 'in') return { kind: 'inconclusive' };
    const observed = `It printed ${quoteLiteral(`zv${output}`)}, and not ${quoteLiteral(`zv${expectedOutput}`)}.`;
    const lines = formatAssemblyLines(probe.effect);
    return {
      kind: 'wrong-result',
      finding: { ...createMissingFinding(opcode, effectProgram, observed), isMissing: false, lines },
    };
  }

  private hasFinished(run: RunResult): boolean {
    return this.executor.extractMarkers(run).includes('end');
  }
}

function buildProbeProgram(code: string): TestProgram {
  const input = /^in /m.test(code) ? INPUT : undefined;
  return buildProgram([{ expectation: 'The instruction is implemented.', code, input }]);
}

function createMissingFinding(
  { name, code, effect }: Opcode,
  program: TestProgram,
  observed: string,
): Finding {
  const expectation = `\`${name}\` is opcode ${code}: ${effect}.`;
  return {
    test: name,
    instruction: name,
    severity: 'breaking',
    isMissing: true,
    expectation,
    observed,
    program,
  };
}

/** Whether `message` contains `code` in decimal or hexadecimal. */
function mentionsCode(message: string, code: number): boolean {
  return new RegExp(`(?:\\b|_|op(?:code)?)(?:0x)?0*(?:${code}|${code.toString(16)})\\b`, 'i').test(message);
}

function reportsUnknownOpcode(run: RunResult, { name, code }: Opcode): boolean {
  return extractOutputExcerpt(run).some(
    (line) =>
      UNIMPLEMENTED_PATTERN.test(line) ||
      words(MISSING_HANDLER_PATTERN.exec(line)?.[1] ?? '').some((word) => word.toLowerCase() === name) ||
      (UNKNOWN_OPCODE_PATTERN.test(line) &&
        (mentionsCode(line, code) || new RegExp(`\\b${name}\\b`, 'i').test(line))),
  );
}

/** Whether `run` ended like `invalidOpcodeRun`, apart from the numbers and Python's suggestions in its message. */
function hasSameFault(run: RunResult, { code }: Opcode, invalidOpcodeRun: RunResult): boolean {
  const [message, expectedMessage] = [run, invalidOpcodeRun].map((result) =>
    extractOutputExcerpt(result).join('\n'),
  );
  const getSignature = ({ termination }: RunResult, text: string): string =>
    JSON.stringify([
      termination,
      text.replace(/\. Did you mean.*/g, '').replace(/(?<=\b|_)(?:0x)?[\da-f]+\b|\d+/gi, '#'),
    ]);
  return (
    getSignature(run, message) === getSignature(invalidOpcodeRun, expectedMessage) &&
    (mentionsCode(message, code) || !mentionsCode(expectedMessage, INVALID_OPCODE))
  );
}
