// Combines the results of tests and probes into one status for each instruction.
import { findOpcodeByName, type Mnemonic, OPCODES } from '../vm/opcodes.ts';
import { type Finding, isFailure } from './finding.ts';
import { InstructionProber, type ProbeResult } from './instruction-prober.ts';
import { outTest } from './suite/control.ts';
import { PROBES } from './suite/probes.ts';
import type { Test } from './suite/test.ts';
import type { TestExecutor } from './test-executor.ts';

export type InstructionStatus = 'passed' | 'failed' | 'missing' | 'untested';

export type Checklist = Readonly<Record<Mnemonic, InstructionStatus>>;

/** The order of implementation that lets the most tests run. */
export const IMPLEMENTATION_ORDER = ['halt', 'out', ...Object.keys(PROBES)] as Mnemonic[];

/** Lists the instructions in opcode order. `workingInstructions` have passed their basic test or their probe. */
export function createChecklist(
  findings: readonly Finding[],
  workingInstructions: ReadonlySet<string>,
): Checklist {
  const getStatus = (name: Mnemonic): InstructionStatus => {
    const ownFindings = findings.filter(
      ({ instruction, also }) => instruction === name || also?.includes(name),
    );
    if (ownFindings.some(({ isMissing }) => isMissing)) return 'missing';
    if (ownFindings.some(isFailure)) return 'failed';
    const isInconclusive = ownFindings.some(({ severity }) => severity === 'unknown');
    return workingInstructions.has(name) && !isInconclusive ? 'passed' : 'untested';
  };
  return Object.fromEntries(OPCODES.map(({ name }) => [name, getStatus(name)])) as Checklist;
}

/** Probes each instruction that did not pass its basic test, and revises `testFindings` with the results. */
export async function probeInstructions(
  executor: TestExecutor,
  passedTests: ReadonlySet<Test>,
  testFindings: readonly Finding[],
): Promise<{ findings: Finding[]; workingInstructions: Set<string> }> {
  // The basic test of an instruction is named after it.
  const workingInstructions = new Set([...passedTests].map(({ name }) => name));
  if (!passedTests.has(outTest)) return { findings: [...testFindings], workingInstructions };
  const prober = new InstructionProber(executor, new Set(workingInstructions));
  const results = new Map<string, ProbeResult>(
    await Promise.all(IMPLEMENTATION_ORDER.map(async (name) => [name, await prober.probe(name)] as const)),
  );
  const isMissing = (name: string): boolean =>
    ['unknown-opcode', 'no-effect'].includes(results.get(name)?.kind ?? '');
  // Without `pop`, the test of `push` cannot see what was pushed.
  const faultFindings = testFindings.filter(
    ({ test }) => !isMissing(test) && !(test === 'push' && isMissing('pop')),
  );
  const hasRootCause = faultFindings.some(({ severity }) => severity === 'breaking');
  const probeFindings = [...results].flatMap(([name, result]) => {
    if (result.kind === 'works') workingInstructions.add(name);
    if (!('finding' in result) || (result.kind === 'wrong-result' && hasRootCause)) return [];
    // An instruction that writes to the wrong location also has no effect, so the test's explanation is kept.
    const testFinding = testFindings.find(({ test, severity }) => test === name && severity === 'breaking');
    const isJump = findOpcodeByName(name)?.flow !== 'next';
    return result.kind === 'no-effect' && !isJump && testFinding
      ? { ...testFinding, isMissing: true }
      : result.finding;
  });
  return { findings: [...faultFindings, ...probeFindings], workingInstructions };
}
