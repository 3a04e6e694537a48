// Reads program files, assembling them first if they are assembly source.
import { dirname, isAbsolute, join, normalize } from 'node:path';
import { assembleSource } from '../asm/assemble.ts';
import { formatDiagnostic, formatLocation } from '../asm/diagnostic.ts';
import { formatInstruction } from '../asm/format.ts';
import type { SourceMap } from '../asm/source-map.ts';
import type { SourceFile } from '../asm/source-reader.ts';
import { formatCount } from '../common/text.ts';
import { findLastInstruction, type RecordedRun } from '../debugger/replayer.ts';
import { FileError, readText } from '../storage/files.ts';
import { createGameFile, type GameFile, readGameFile } from '../storage/game-file.ts';
import { describeFault, type Fault } from '../vm/stop.ts';

const LISTING_ERROR_SUFFIX = '; for source that assembles, run synacor disasm on the binary';

export interface ProgramSource {
  /** The path as given, not resolved, so that messages use the user's spelling. */
  readonly path: string;
  readonly map: SourceMap;
  /** The main file followed by the included files, in read order. */
  readonly files: readonly SourceFile[];
}

export interface ProgramFile extends GameFile {
  readonly source?: ProgramSource;
}

/** Thrown if the source has errors. The message lists `diagnostics`, one per line. */
export class AssemblyFailedError extends FileError {
  constructor(
    path: string,
    readonly diagnostics: readonly string[],
  ) {
    super([`${path} has ${formatCount(diagnostics.length, 'error')}:`, ...diagnostics].join('\n'));
  }
}

/** Reads a `.asm` file, or any format that `readGameFile` supports. */
export async function readProgramFile(path: string): Promise<ProgramFile> {
  return /\.asm$/i.test(path) ? readSourceFile(path) : readGameFile(path);
}

/** Assembles the file at `path` and its includes. */
export function readSourceFile(path: string): GameFile & { source: ProgramSource } {
  const files: SourceFile[] = [];
  const readSource = (name: string): SourceFile => {
    const text = readText(name);
    const nulIndex = text.indexOf('\0');
    if (nulIndex >= 0) {
      const line = text.slice(0, nulIndex).split(/\r\n?|\n/).length;
      throw new FileError(
        `${formatLocation({ file: name, line })}: a NUL byte is not text; in a string, write \\0. If the file is a program, try synacor disasm.`,
      );
    }
    files.push({ name, text });
    return { name, text };
  };
  const assembly = assembleSource(readSource(normalize(path)), (includePath, includingPath) =>
    readSource(isAbsolute(includePath) ? includePath : join(dirname(includingPath), includePath)),
  );
  if (assembly.kind === 'diagnostics')
    throw new AssemblyFailedError(
      path,
      assembly.diagnostics.map(
        (diagnostic) => formatDiagnostic(diagnostic) + (diagnostic.isListing ? LISTING_ERROR_SUFFIX : ''),
      ),
    );
  const source = { path, map: assembly.sourceMap, files };
  const inputPaths = files.map(({ name }) => name);
  return { ...createGameFile(path, assembly.image, () => undefined), inputPaths, source };
}

/**
 * Formats `fault`, with its source location if the program has a source map. If the fault is not at an instruction of
 * the source, `run` is replayed to name the jump or `ret` that left the source's instructions.
 */
export function formatFaultWithLocation(
  { source }: ProgramFile,
  fault: Fault,
  run?: RecordedRun,
  formatNumber?: (value: number) => string,
): string {
  if (!source) return describeFault(fault, formatNumber);
  const formatSourceLocation = (address: number): string | undefined => {
    const statement = source.map.findStatement(address);
    return statement && formatLocation(statement.location);
  };
  const location = formatSourceLocation(fault.address);
  const lastSourceInstruction =
    run && !source.map.startsInstruction(fault.address)
      ? findLastInstruction(run, (address) => source.map.startsInstruction(address))
      : undefined;
  return (
    describeFault(fault, formatNumber) +
    (location ? ` That is ${location}.` : '') +
    (lastSourceInstruction
      ? ` Execution left the source's instructions after "${formatInstruction(lastSourceInstruction, formatNumber)}" at ${formatSourceLocation(lastSourceInstruction.address)}.`
      : '')
  );
}
