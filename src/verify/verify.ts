// Black-box testing of the user's VM. See docs/verify.md for the manual.
//
// `connectToVm` detects how to run the VM. `TestExecutor` then runs each test as soon as its dependencies have passed,
// and `explainMismatch` converts each mismatch to a finding. `probeInstructions` classifies the remaining instructions.
// They access the VM only through a `Runner`.

import { sortBy } from 'es-toolkit';
import type { Progress } from '../common/task.ts';
import { UserError } from '../common/user-error.ts';
import { type Checklist, createChecklist, probeInstructions } from './checklist.ts';
import { connectToVm } from './connect.ts';
import { explainMismatch } from './explain.ts';
import type { Finding } from './finding.ts';
import { type Playthrough, playGame } from './game.ts';
import { listExecutionNotes, listOmissionNotes } from './notes.ts';
import type { Runner } from './runner.ts';
import { builtInInputTest } from './suite/notes.ts';
import { r7InitialValueTest } from './suite/r7.ts';
import { SUITE } from './suite/suite.ts';
import type { Test } from './suite/test.ts';
import { type Mismatch, TestExecutor } from './test-executor.ts';

export interface VerifyOptions {
  /** The timeout for one program. */
  readonly timeoutSeconds: number;
  readonly game?: Playthrough;
  /** The files and directories that are missing from the VM's copy of the project. */
  readonly omittedPaths?: readonly string[];
  readonly onProgress?: (progress: Progress) => void;
}

export interface Verification {
  /** The delivery method of the programs. Undefined if the VM could not be run. */
  readonly delivery?: string;
  /** Sorted by severity, most severe first, and then in dependency order. */
  readonly findings: readonly Finding[];
  readonly instructions: Checklist;
  /** Whether every test of behaviour that the game uses has passed. */
  readonly meetsGameRequirements: boolean;
  /** `passed` and `skipped` count only required tests, not those with severity `note`. */
  readonly passed: number;
  readonly skipped: number;
  readonly game?: 'passed' | 'failed' | 'skipped';
}

const SEVERITY_ORDER: Finding['severity'][] = ['breaking', 'edge', 'unknown', 'note'];

export async function verifyVm(runners: readonly Runner[], options: VerifyOptions): Promise<Verification> {
  const { timeoutSeconds, game, omittedPaths, onProgress } = options;
  const requiredTests = SUITE.filter(({ severity }) => severity !== 'note');
  const omissionNotes = listOmissionNotes(omittedPaths);
  onProgress?.({ label: 'Starting the VM', fraction: 0 });
  const connection = await connectToVm(runners, timeoutSeconds).catch(convertUserErrorToFinding);
  if ('severity' in connection)
    return {
      findings: [connection, ...omissionNotes],
      instructions: createChecklist([connection], new Set()),
      passed: 0,
      skipped: requiredTests.length,
      meetsGameRequirements: false,
      game: game && 'skipped',
    };

  const executor = new TestExecutor(connection, timeoutSeconds);
  const { passedTests, mismatches } = await runSuite(executor, onProgress);
  const testFindings = await Promise.all(
    mismatches.map((mismatch) => explainMismatch(mismatch, executor, passedTests)),
  );
  const probeResults = await probeInstructions(executor, passedTests, testFindings);
  const findings = [
    ...mergeFindingsByCause(probeResults.findings),
    ...listExecutionNotes(executor),
    ...omissionNotes,
  ];

  const failedTests = new Set(mismatches.map(({ test }) => test));
  let gameResult: Verification['game'];
  if (game) {
    onProgress?.({ label: 'Playing the game', fraction: 1 });
    const finding = await playGame(game, connection.runner, timeoutSeconds, {
      forcesR7: failedTests.has(r7InitialValueTest),
      hasBuiltInInput: failedTests.has(builtInInputTest),
      isTypingInput: executor.isTypingInput,
    });
    gameResult = finding && finding.severity !== 'note' ? 'failed' : 'passed';
    // After a breaking finding, a failure of the game is probably the same bug.
    const isDuplicate = gameResult === 'failed' && findings.some(({ severity }) => severity === 'breaking');
    if (finding && !isDuplicate) findings.push(finding);
  }
  return {
    delivery: connection.runner.description,
    findings: sortBy(findings, [
      ({ severity }) => SEVERITY_ORDER.indexOf(severity),
      ({ isMissing }) => Number(Boolean(isMissing)),
    ]),
    instructions: createChecklist(findings, probeResults.workingInstructions),
    passed: requiredTests.filter((test) => passedTests.has(test)).length,
    skipped: requiredTests.filter((test) => !passedTests.has(test) && !failedTests.has(test)).length,
    meetsGameRequirements: requiredTests.every((test) => passedTests.has(test) || test.severity === 'edge'),
    game: gameResult,
  };
}

/** Reports a command that fails to start as an `unknown` finding, so that `--json` still prints JSON. */
function convertUserErrorToFinding(error: unknown): Finding {
  if (error instanceof UserError) return { test: 'start', severity: 'unknown', observed: error.message };
  throw error;
}

async function runSuite(
  executor: TestExecutor,
  onProgress: VerifyOptions['onProgress'],
): Promise<{ passedTests: Set<Test>; mismatches: Mismatch[] }> {
  const passedTests = new Set<Test>();
  const results = new Map<Test, Promise<Mismatch | undefined>>();
  let completedCount = 0;
  const runTestWhenReady = async (test: Test): Promise<Mismatch | undefined> => {
    await Promise.all(test.dependencies.map((dependency) => results.get(dependency)));
    const isReady = test.dependencies.every((dependency) => passedTests.has(dependency));
    const mismatch = isReady ? await executor.runTest(test) : undefined;
    if (isReady && !mismatch) passedTests.add(test);
    onProgress?.({ label: 'Testing', fraction: ++completedCount / SUITE.length });
    // A terminal has no end of input in raw mode, and a VM that ignores `halt` may ignore other stops for that reason.
    const [{ expectedStop, input }] = test.checks;
    const cannotStop = input ? executor.isTypingInput : executor.ignoresHalt && test.instruction !== 'halt';
    return expectedStop && cannotStop ? undefined : mismatch;
  };
  for (const test of SUITE) results.set(test, runTestWhenReady(test));
  return {
    passedTests,
    mismatches: (await Promise.all(results.values())).filter((mismatch) => mismatch !== undefined),
  };
}

/**
 * Merges `findings` with the same family and `likelyCause`, which usually come from one bug in shared or copied code.
 */
function mergeFindingsByCause(findings: readonly Finding[]): Finding[] {
  const findTestFamily = ({ test }: Finding): Test['family'] =>
    SUITE.find(({ name }) => name === test)?.family;
  const hasSameCause = (a: Finding, b: Finding): boolean =>
    a === b ||
    Boolean(
      !a.isMissing &&
        !b.isMissing &&
        findTestFamily(a) &&
        findTestFamily(a) === findTestFamily(b) &&
        a.likelyCause &&
        a.likelyCause === b.likelyCause,
    );
  return findings.flatMap((finding) => {
    const [firstFinding, ...duplicateFindings] = findings.filter((otherFinding) =>
      hasSameCause(finding, otherFinding),
    );
    const relatedInstructions = duplicateFindings.flatMap(({ instruction }) => instruction ?? []);
    return firstFinding === finding ? { ...finding, also: relatedInstructions } : [];
  });
}
