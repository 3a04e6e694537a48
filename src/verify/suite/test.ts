// Defines the tests that run on the user's VM.
//
// A test uses only behaviour that its `dependencies` have verified, and is skipped if one of them failed, so one bug
// produces one finding. For the same reason, tests use only r1 to r4 and values below 32767, unless they specifically
// test the other registers or that value, where off-by-one errors appear.
import { formatCount } from '../../common/text.ts';
import { findOpcodeByName, type Mnemonic, type Opcode } from '../../vm/opcodes.ts';
import { parseRegister } from '../../vm/words.ts';

/** Whether a failure breaks real programs, is an edge case that the game never triggers, or is only a note. */
export type Severity = 'breaking' | 'edge' | 'note';

export interface Test {
  readonly name: string;
  /** The instruction that a failure is attributed to. Undefined for loader, memory and register tests. */
  readonly instruction?: Mnemonic;
  /** Defaults to `breaking`. */
  readonly severity?: Severity;
  readonly dependencies: readonly Test[];
  /** Ordered from simplest to most demanding. Only the first failing check is reported. */
  readonly checks: readonly Assertion[];
  /** Instructions of one family often share code, so findings with the same `likelyCause` are merged. */
  readonly family?: 'jumps' | 'arithmetic';
  /** Whether the test executes so many instructions that a timeout is inconclusive. */
  readonly isLongRunning?: boolean;
}

/** An assembly fragment that passes by reaching its end, and fails by jumping to the `wrong` label. */
export interface Assertion {
  /** The behaviour that the check verifies, as a sentence. */
  readonly expectation: string;
  /** Overrides `Test.instruction`, in a test that covers several instructions. */
  readonly instruction?: Mnemonic;
  /** Assembly that runs before `code` and is omitted from the report. */
  readonly setup?: string;
  readonly code: string;
  /** Assembly placed after the end of the program, instead of the default zero padding. */
  readonly data?: string;
  readonly input?: string;
  /** A register and its expected value after `code`: a number or a label. */
  readonly expectedRegister?: readonly [register: string, value: number | string];
  /** Text that the output must contain. Its prefix `zv` identifies it among the VM's other output. */
  readonly expectedOutput?: string;
  /** If set, `code` must terminate the program: in the same way as `halt`, or in any way. */
  readonly expectedStop?: 'as halt' | 'any';
  /**
   * An alternative check of the same behaviour, for instructions that can only be tested in pairs. If `push` then `pop`
   * fails but `push` then `ret` passes, the failure is not attributed to `push`.
   */
  readonly alternative?: Assertion;
  /** More specific explanations of a failure, which are tried in order. */
  readonly suspects?: readonly Suspect[];
  /** Describes the VM's behaviour if it reaches the `wrong` label. */
  readonly failureMessage?: string;
  /** The probable bug, given that the earlier checks passed. */
  readonly likelyCause?: string;
  /** Returns a more specific `likelyCause`, if the `actual` register value identifies one. */
  readonly diagnoseValue?: (actual: number, expected: number) => string | undefined;
}

/** Attributes a failed check to `instruction` if `control` passes and `reproduction`, if any, fails. */
export interface Suspect {
  readonly instruction: Mnemonic;
  /** Checks the same behaviour without the suspected use of `instruction`. */
  readonly control: Assertion;
  /** Differs from `control` only in its use of `instruction`. */
  readonly reproduction?: Assertion;
  readonly likelyCause: string;
  /** Overrides `Test.severity`. */
  readonly severity?: Severity;
}

/** The values that expose faulty range checks and truthiness tests. */
export const BOUNDARY_VALUES = [0, 1, 32767];

/** Initial value of a target register, which reveals an instruction that does not write its result. */
export const SENTINEL_VALUE = 7774;

/** Moves the following code past address 255, which reveals an address that is truncated to 8 bits. */
export const LOW_BYTE_PADDING = '.zero 250';

export function createSuspect(instruction: Mnemonic, control: Omit<Assertion, 'expectation'>): Suspect {
  return {
    instruction,
    control: { expectation: `The check passes without \`${instruction}\`.`, ...control },
    likelyCause: `\`${instruction}\` loses bits, or treats this number specially: the same check passes with other instructions.`,
  };
}

export function describeBoundaryBug(value: number): string {
  if (value === 0) return 'It takes 0 to mean that there is no value.';
  return value === 1 ? 'It treats 1 specially.' : 'It loses the high bits, or treats large values specially.';
}

/** Returns assembly that writes a jump back to `address`, and fails unless `transfer` jumps to that address. */
export function formatLandingCode(address: number, transfer: string): string {
  return `${address === 1 ? 'wmem 0 0' : ''}
          wmem ${address} 6   ; The opcode of jmp.
          wmem ${address + 1} .there
          ${transfer}
          jmp wrong
  .there:`;
}

/**
 * Creates the first check of instruction `name`: that it is implemented and has the correct length. A VM that advances
 * pc too far skips the `jmp`. One that advances too little executes the last operand, and if that is 19 (`out`), it
 * also skips the `jmp`.
 */
export function createInstructionLengthCheck(
  name: Mnemonic,
  operands: string,
  additionalCause = '',
): Assertion {
  const { code, roles } = findOpcodeByName(name) as Opcode;
  const length = formatCount(1 + roles.length, 'word');
  return {
    expectation: `\`${name}\` is opcode ${code}, and the next instruction is ${length} later.`,
    code: `${name} ${operands}\njmp .next\nhalt\n.next:`,
    likelyCause:
      `It is missing, falls into the next case, or does not advance pc by ${length}. ${additionalCause}`.trim(),
  };
}

/** Describes the most common bug: the operand that encodes `register` is used as a literal. */
export function describeRawOperandBug(register: string, usage: string): string {
  return `It uses the operand ${parseRegister(register)} as ${usage}, and not the register's value.`;
}

/** Describes the opposite bug: the target `register` is read, and its value is used as the destination. */
export function describeDereferencedTargetBug(register: string): string {
  return `It writes nothing, or looks up its target as a value, when ${parseRegister(register)} names ${register} itself.`;
}
