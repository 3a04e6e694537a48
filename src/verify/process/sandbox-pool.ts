// Runs the user's command in sandboxes, with at most one concurrent process per CPU core.
import { setMaxListeners } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, type Stats } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { basename, join, relative, resolve, sep } from 'node:path';
import { attempt, clamp, sumBy } from 'es-toolkit';
import pLimit, { type LimitFunction } from 'p-limit';
import { UserError } from '../../common/user-error.ts';
import { isExistingPath, MEGABYTE, wrapFileErrors } from '../../storage/files.ts';
import { START_MARKER } from '../program.ts';
import type { Job, Runner, RunResult } from '../runner.ts';
import { type Delivery, listDeliveries } from './delivery.ts';
import { createVmEnvironment, listHomeEntries } from './environment.ts';
import { killSandboxProcesses } from './kill.ts';
import { startPipeProcess } from './pipe-process.ts';
import { COPY_LIMITS, type ProjectEntry, scanProject } from './project.ts';
import { replaceAbsolutePaths } from './references.ts';
import { removeTree, Sandbox } from './sandbox.ts';
import { type SpawnOptions, superviseProcess, type VmProcess } from './spawn.ts';
import { loadPtyModule, startTerminalProcess } from './terminal-process.ts';
import type { Workspace } from './workspace.ts';

const INPUT_FILE_NAME = 'synacor-test.input';
/** The approximate disk usage of an empty file or a directory. */
const ENTRY_OVERHEAD_BYTES = 4096;
const MAX_INSPECTED_BYTES = 16 * MEGABYTE;
/** The first four bytes of ELF and Mach-O files. */
const EXECUTABLE_SIGNATURES = ['7f454c46', 'cffaedfe'];
const BUILD_OUTPUT_PATTERN = /\.(class|exe|hi|o|obj|rlib)$/;

export class SandboxPool {
  /** One runner per delivery method, most likely first. */
  readonly runners: readonly Runner[];
  /** The files and directories that exceeded the copy limits, relative to the working directory. */
  readonly omittedPaths: readonly string[];
  private readonly entries: ReadonlyMap<string, ProjectEntry>;
  private readonly root: string;
  private readonly idleSandboxes: Sandbox[] = [];
  private readonly limitConcurrency: LimitFunction;
  private readonly abortController = new AbortController();

  constructor(
    command: readonly string[],
    private readonly workspace: Workspace,
    fixedProgramPath?: string,
    limits = COPY_LIMITS,
  ) {
    const project = scanProject(command, workspace, limits);
    this.entries = new Map([...project.entries, ...listHomeEntries(workspace)]);
    this.omittedPaths = project.omittedPaths.map((path) => relative(workspace.cwd, path) || '.');
    this.runners = listDeliveries(command, workspace, project, fixedProgramPath).map((delivery) => ({
      description: delivery.description,
      hasTerminal: () => loadPtyModule() !== undefined,
      run: (job) => this.limitConcurrency(() => this.runJob(delivery, job)),
    }));
    // Each concurrent run needs its own copy, and `maxBytes` applies to their total.
    const copyBytes = sumBy(
      [...this.entries.values()],
      (entry) => ENTRY_OVERHEAD_BYTES + ('size' in entry ? entry.size : 0),
    );
    this.limitConcurrency = pLimit(clamp(Math.floor(limits.maxBytes / copyBytes), 1, availableParallelism()));
    // Programs report their real path, which differs if the temporary directory is a symbolic link.
    this.root = wrapFileErrors('write to', tmpdir(), () =>
      realpathSync(mkdtempSync(join(tmpdir(), 'synacor-verify-'))),
    );
    setMaxListeners(0, this.abortController.signal);
  }

  /** Kills all processes and deletes the sandboxes. Synchronous and never throws, so that an exit handler can call it. */
  close(): void {
    if (this.abortController.signal.aborted) return;
    this.limitConcurrency.clearQueue();
    this.abortController.abort();
    killSandboxProcesses(this.root);
    attempt(() => removeTree(this.root));
  }

  private async runJob({ command, programPath }: Delivery, job: Job): Promise<RunResult> {
    const { workspace } = this;
    const { signal } = this.abortController;
    signal.throwIfAborted();
    const sandbox = this.idleSandboxes.pop() ?? new Sandbox(mkdtempSync(this.root + sep), this.entries);
    const cwd = sandbox.resolvePath(workspace.cwd);
    const inputPath = join(workspace.cwd, INPUT_FILE_NAME);
    sandbox.write(programPath, job.bytes);
    sandbox.write(inputPath, job.input);
    const options = {
      command: command.map((argument) =>
        replaceAbsolutePaths(argument, workspace, (path) => sandbox.resolvePath(path)),
      ),
      cwd,
      env: createVmEnvironment(workspace, sandbox),
    };
    const startProcess = (onOutput: SpawnOptions['onOutput']): VmProcess =>
      job.terminalPrompts
        ? startTerminalProcess({ ...options, onOutput }, job)
        : startPipeProcess({ ...options, onOutput }, sandbox.resolvePath(inputPath));
    const run = await superviseProcess(startProcess, job, signal).catch((error: NodeJS.ErrnoException) => {
      throw error.syscall?.startsWith('spawn') ? this.createSpawnError(command[0], error.code) : error;
    });
    if (run.termination.kind === 'stopped') killSandboxProcesses(sandbox.root);

    // Strip the sandbox path, so that error messages name the user's file instead of its copy.
    const stripSandboxPath = (text: string): string =>
      text.replaceAll(cwd + sep, '').replaceAll(sandbox.root, '');
    const writtenFiles: { outputFile?: string; compiledFile?: string } = {};
    const inspectFile = (path: string, { size }: Stats): void => {
      const content = size <= MAX_INSPECTED_BYTES ? attempt(() => readFileSync(path))[1] : undefined;
      if (
        BUILD_OUTPUT_PATTERN.test(path) ||
        EXECUTABLE_SIGNATURES.includes(content?.toString('hex', 0, 4) ?? '')
      )
        writtenFiles.compiledFile ??= stripSandboxPath(path);
      else if (content?.includes(START_MARKER)) writtenFiles.outputFile ??= stripSandboxPath(path);
    };
    // A sandbox that cannot be restored is not reused.
    const [restoreError] = attempt(() => signal.aborted || sandbox.restore(inspectFile));
    if (!restoreError) this.idleSandboxes.push(sandbox);
    return {
      ...run,
      ...writtenFiles,
      stdout: stripSandboxPath(run.stdout),
      stderr: stripSandboxPath(run.stderr),
    };
  }

  private createSpawnError(name: string, code: string | undefined): UserError {
    const createError = (cause: string): UserError => new UserError(`Can't start ${name}: ${cause}`);
    if (isExistingPath(resolve(this.workspace.cwd, name))) {
      const relativePathClause = name === basename(name) ? `, or .${sep}${name} if it is a program` : '';
      return createError(`give the whole command that runs it, such as python3 vm.py${relativePathClause}.`);
    }
    if (name.includes(' '))
      return createError('no shell is used, so give the command without quotes around it.');
    return createError(code === 'ENOENT' ? 'there is no such program.' : `${code}.`);
  }
}
