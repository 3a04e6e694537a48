import type { Mnemonic } from '../vm/opcodes.ts';
import type { TestProgram } from './program.ts';
import type { Severity } from './suite/test.ts';

/** One result to report to the VM's author. Each sentence is a separate field, so that the report can label it. */
export interface Finding {
  readonly test: string;
  readonly instruction?: Mnemonic;
  /** `unknown` if the VM could not be run, or the result is inconclusive. */
  readonly severity: Severity | 'unknown';
  /** Whether `instruction` is not implemented, as opposed to faulty. */
  readonly isMissing?: boolean;
  /** The behaviour that the specification requires. */
  readonly expectation?: string;
  /** The behaviour of the VM under test. */
  readonly observed: string;
  /** The probable bug or, if `severity` is `unknown`, a suggested next step. */
  readonly likelyCause?: string;
  /** Other instructions with the same `likelyCause`. */
  readonly also?: readonly Mnemonic[];
  /** The assembly lines that reproduce the finding. */
  readonly lines?: readonly string[];
  /** The last lines of the VM's output. */
  readonly printed?: readonly string[];
  readonly program?: Pick<TestProgram, 'bytes' | 'input'> & { readonly source?: string };
}

export function isFailure({ severity }: Finding): boolean {
  return severity === 'breaking' || severity === 'edge';
}
