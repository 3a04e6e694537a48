import { homedir } from 'node:os';
import { join } from 'node:path';
import { registerExitHandler } from '../common/exit.ts';
import { UserError } from '../common/user-error.ts';
import { createDirectory, writeFile } from '../storage/files.ts';
import { type Finding, isFailure } from '../verify/finding.ts';
import { preparePlaythrough } from '../verify/game.ts';
import { SandboxPool } from '../verify/process/sandbox-pool.ts';
import { Workspace } from '../verify/process/workspace.ts';
import { formatVerification, hasPassed, toJson } from '../verify/report.ts';
import { verifyVm } from '../verify/verify.ts';
import { readGameArgument } from './game-argument.ts';
import { getReportWidth, printLines, writeStdout } from './output.ts';
import { ProgressBar } from './progress-bar.ts';

const MAX_TIMEOUT_SECONDS = 3600;

interface VerifyFlags {
  readonly at?: string;
  readonly timeout: string;
  readonly game?: string;
  readonly keep?: string;
  readonly json?: boolean;
}

/** Sets the exit status to 0 for a pass, 1 for a failure, and 2 for an inconclusive result. */
export async function runVerifyCommand(command: string[], options: VerifyFlags): Promise<void> {
  if (!command[0]) throw new UserError('Give the command that runs your VM: synacor verify -- python3 vm.py');
  const timeoutSeconds = Number(options.timeout.replace(/s$/, ''));
  if (!(timeoutSeconds > 0 && timeoutSeconds <= MAX_TIMEOUT_SECONDS))
    throw new UserError(`--timeout takes up to ${MAX_TIMEOUT_SECONDS} seconds, not "${options.timeout}".`);
  const game = options.game
    ? preparePlaythrough((await readGameArgument(options.game, {})).image)
    : undefined;

  const progressBar = new ProgressBar();
  const pool = new SandboxPool(command, new Workspace(process.cwd(), homedir(), process.env), options.at);
  const releaseResources = (): void => {
    progressBar.eraseLine();
    pool.close();
  };
  // Each VM runs in its own process group, so it does not receive the terminal's signals.
  registerExitHandler(releaseResources);
  const result = await verifyVm(pool.runners, {
    timeoutSeconds: timeoutSeconds,
    game,
    omittedPaths: pool.omittedPaths,
    onProgress: (progress) => progressBar.show(progress),
  }).finally(releaseResources);

  if (options.json) await writeStdout(`${JSON.stringify(toJson(result))}\n`);
  else await printLines(formatVerification(result, getReportWidth()));
  if (options.keep) saveFailingPrograms(options.keep, result.findings);
  if (!hasPassed(result)) process.exitCode = result.findings.some(isFailure) ? 1 : 2;
}

/** Writes the binary, source and input of each of `findings` to `outputDirectory`, skipping severity `note`. */
function saveFailingPrograms(outputDirectory: string, findings: readonly Finding[]): void {
  for (const { test, severity, program } of findings) {
    if (!program || severity === 'note') continue;
    createDirectory(outputDirectory);
    const files = Object.entries({ asm: program.source, bin: program.bytes, input: program.input });
    const writtenPaths = files.flatMap(([extension, content]) => {
      if (!content) return [];
      const path = join(outputDirectory, `failed-${test}.${extension}`);
      writeFile(path, content);
      return path;
    });
    console.error(`Wrote ${writtenPaths.join(', ')}`);
  }
}
