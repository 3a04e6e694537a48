import { ADDRESS_TESTS } from './addresses.ts';
import { ARITHMETIC_TESTS } from './arithmetic.ts';
import { CONTROL_TESTS } from './control.ts';
import { MEMORY_TESTS } from './memory.ts';
import { NOTE_TESTS } from './notes.ts';
import { R7_TESTS } from './r7.ts';
import { REGISTER_TESTS } from './registers.ts';
import { STACK_TESTS } from './stack.ts';
import { TERMINAL_TESTS } from './terminal.ts';
import type { Test } from './test.ts';

/** In topological order: every test follows its `dependencies`. */
export const SUITE: readonly Test[] = [
  ...CONTROL_TESTS,
  ...REGISTER_TESTS,
  ...ARITHMETIC_TESTS,
  ...R7_TESTS,
  ...STACK_TESTS,
  ...MEMORY_TESTS,
  ...ADDRESS_TESTS,
  ...TERMINAL_TESTS,
  ...NOTE_TESTS,
];
