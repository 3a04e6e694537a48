// Minimal programs that classify an instruction whose test failed or could not run. Unlike the tests, they compare
// nothing inside the VM, so they need no jump and no `eq`: they print their result with `out`.
import type { Mnemonic } from '../../vm/opcodes.ts';

export interface Probe {
  /** The instruction with operands that do not affect the output, followed by the label `.next`. */
  readonly code: string;
  /** Assembly that runs before `code` and initialises the stack with `push`. */
  readonly stackSetup?: string;
  /** Prints `zv` and then `expectedOutput` if the instruction works, or `j` if it has no effect. */
  readonly effect: string;
  /** Defaults to `k`. */
  readonly expectedOutput?: string;
  /** Whether `effect` reads its result from r2, which holds `j` beforehand if `set` works. */
  readonly usesRegister?: boolean;
}

/** The opcode of `out`. As a last operand, it prints a character if the VM executes operands as instructions. */
const OUT_OPCODE = 19;
const PRINT_REGISTER_CODE = 'out "zv"\nout r2';

const createRegisterProbe = (code: string, effect: string, expectedOutput?: string): Probe => ({
  code,
  effect: `${effect}\n${PRINT_REGISTER_CODE}`,
  expectedOutput,
  usesRegister: true,
});

/** Operands are above 21, so that a VM that skips unknown words does not execute them as instructions. */
const createOperationProbe = (name: Mnemonic, operands: string, expectedOutput?: string): Probe =>
  createRegisterProbe(`${name} r2 100 ${OUT_OPCODE}`, `${name} r2 ${operands}`, expectedOutput);

const createJumpProbe = (code: string, jump: string, expectedOutput?: string): Probe => ({
  code,
  effect: `out "zv"\n${jump}\nhalt\n.there: out 'k'`,
  expectedOutput,
});

const STACK_PROBE = createRegisterProbe('pop r2', "push 'k'\npop r2");

/** In the implementation order that lets the most tests run. `halt` and `out` precede every probed instruction. */
export const PROBES: Readonly<Partial<Record<Mnemonic, Probe>>> = {
  noop: { code: 'noop\nnoop', effect: 'noop\nout "zvk"' },
  jmp: createJumpProbe('jmp .next', "jmp .there\nout 'j'"),
  jt: createJumpProbe('jt 0 .next', "jt 100 .there\nout 'j'\njt 0 .there\njt 1 .there"),
  jf: createJumpProbe('jf 100 .next', "jf 100 .there\nout 'j'\njf 0 .there", 'jk'),
  // Also prints r0, which receives the value if the VM dereferences the target operand.
  set: {
    code: `set r2 ${OUT_OPCODE}`,
    effect: `set r2 'k'\n${PRINT_REGISTER_CODE}\nout r0`,
    expectedOutput: 'k\0',
    usesRegister: true,
  },
  eq: createOperationProbe('eq', '100 100', '\x01'),
  add: createOperationProbe('add', '60 47'),
  push: { ...STACK_PROBE, code: `push ${OUT_OPCODE}` },
  pop: { ...STACK_PROBE, stackSetup: 'push 100' },
  gt: createOperationProbe('gt', '100 50', '\x01'),
  and: createOperationProbe('and', '111 123'),
  or: createOperationProbe('or', '99 42'),
  not: createRegisterProbe(`not r2 ${OUT_OPCODE}`, "not r2 32767-'k'"),
  call: createJumpProbe('call .next', "call .there\nout 'j'"),
  mult: createOperationProbe('mult', '64 513', '@'),
  mod: createOperationProbe('mod', '307 200'),
  rmem: createRegisterProbe(`rmem r2 ${OUT_OPCODE}`, `rmem r2 .data+1\n.data: out 'k'`),
  // The second write changes the output if the operands are swapped.
  wmem: {
    code: `wmem 500 ${OUT_OPCODE}`,
    effect: `wmem .data+1 'k'\nwmem 500 .data+1\nout "zv"\n.data: out 'j'`,
  },
  ret: { ...createJumpProbe('ret', "push .there\nret\nout 'j'"), stackSetup: 'push .next' },
  in: createRegisterProbe('in r2', 'in r2'),
};
