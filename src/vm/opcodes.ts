/** How an instruction uses an operand. */
export type OperandRole =
  | 'target' // a register that it writes
  | 'value' // a literal, or a register that it reads
  | 'source' // a value, used as the address of a word to read
  | 'sink' // a value, used as the address of a word to write
  | 'destination'; // a value, used as the address to jump to

/** How an instruction transfers control. */
export type ControlFlow = 'next' | 'jump' | 'branch' | 'call' | 'return' | 'stop';

// biome-ignore format: a table
const OPCODE_TABLE = {
  halt: { code: 0,  roles: [],                           flow: 'stop',   effect: 'stop' },
  set:  { code: 1,  roles: ['target', 'value'],          flow: 'next',   effect: 'a = b' },
  push: { code: 2,  roles: ['value'],                    flow: 'next',   effect: 'push a' },
  pop:  { code: 3,  roles: ['target'],                   flow: 'next',   effect: 'pop into a; a fault on an empty stack' },
  eq:   { code: 4,  roles: ['target', 'value', 'value'], flow: 'next',   effect: 'a = 1 if b = c, else 0' },
  gt:   { code: 5,  roles: ['target', 'value', 'value'], flow: 'next',   effect: 'a = 1 if b > c, else 0' },
  jmp:  { code: 6,  roles: ['destination'],              flow: 'jump',   effect: 'jump to a' },
  jt:   { code: 7,  roles: ['value', 'destination'],     flow: 'branch', effect: 'jump to b if a is not 0' },
  jf:   { code: 8,  roles: ['value', 'destination'],     flow: 'branch', effect: 'jump to b if a is 0' },
  add:  { code: 9,  roles: ['target', 'value', 'value'], flow: 'next',   effect: 'a = b + c' },
  mult: { code: 10, roles: ['target', 'value', 'value'], flow: 'next',   effect: 'a = b * c' },
  mod:  { code: 11, roles: ['target', 'value', 'value'], flow: 'next',   effect: 'a = b % c; a fault if c is 0' },
  and:  { code: 12, roles: ['target', 'value', 'value'], flow: 'next',   effect: 'a = the bitwise and of b and c' },
  or:   { code: 13, roles: ['target', 'value', 'value'], flow: 'next',   effect: 'a = the bitwise or of b and c' },
  not:  { code: 14, roles: ['target', 'value'],          flow: 'next',   effect: 'a = the 15-bit inverse of b' },
  rmem: { code: 15, roles: ['target', 'source'],         flow: 'next',   effect: 'a = memory[b]' },
  wmem: { code: 16, roles: ['sink', 'value'],            flow: 'next',   effect: 'memory[a] = b' },
  call: { code: 17, roles: ['destination'],              flow: 'call',   effect: 'push the next address and jump to a' },
  ret:  { code: 18, roles: [],                           flow: 'return', effect: 'pop and jump there; halt on an empty stack' },
  out:  { code: 19, roles: ['value'],                    flow: 'next',   effect: 'write the character a' },
  in:   { code: 20, roles: ['target'],                   flow: 'next',   effect: 'read a character into a' },
  noop: { code: 21, roles: [],                           flow: 'next',   effect: 'nothing' },
} as const;

export type Mnemonic = keyof typeof OPCODE_TABLE;

/** Lets a `switch` use numeric literals, which V8 compiles to a jump table, type-checked against `OPCODE_TABLE`. */
export type OpcodeOf<Name extends Mnemonic> = (typeof OPCODE_TABLE)[Name]['code'];

export interface Opcode {
  readonly name: Mnemonic;
  readonly code: number;
  readonly roles: readonly OperandRole[];
  readonly flow: ControlFlow;
  readonly effect: string;
}

/** Indexed by opcode number. */
export const OPCODES: readonly Opcode[] = Object.entries(OPCODE_TABLE).map(([name, row]) => ({
  name: name as Mnemonic,
  ...row,
}));

export function findOpcodeByName(name: string): Opcode | undefined {
  return OPCODES.find((opcode) => opcode.name === name);
}
