import { AssemblyError } from '../asm/diagnostic.ts';
import { parseValues } from '../asm/values.ts';
import { runTaskSync } from '../common/task.ts';
import { UserError } from '../common/user-error.ts';
import { Analysis } from '../debugger/analysis/analysis.ts';
import { DebugMetadata } from '../debugger/debug-metadata.ts';
import { decompileAllToLines, decompileToLines, resolveRoutine } from '../debugger/decompiler/decompile.ts';
import { generateScript } from '../debugger/decompiler/standalone.ts';
import { LabelResolver } from '../debugger/labels.ts';
import { Listing } from '../debugger/listing/listing.ts';
import { MAX_VALUE } from '../vm/words.ts';
import { type InspectionOptions, readInspectedProgram } from './disasm.ts';
import { printLines, writeStdout } from './output.ts';

interface DecompileOptions extends InspectionOptions {
  readonly standalone?: boolean;
}

export async function runDecompileCommand(
  fileArgument: string | undefined,
  routineArgument: string | undefined,
  options: DecompileOptions,
): Promise<void> {
  // With --bundled, the only argument is the routine.
  const [path, routine] =
    options.bundled && routineArgument === undefined
      ? [undefined, fileArgument]
      : [fileArgument, routineArgument];
  const { image, source } = await readInspectedProgram(path, options);
  const labels = new LabelResolver(new DebugMetadata(), source?.map);
  const listing = new Listing(new Analysis(image), image, { labels });
  if (routine === undefined && !options.standalone)
    return printLines(runTaskSync(decompileAllToLines(listing)).map(({ text }) => text));

  const { start } = runTaskSync(resolveRoutine(listing, parseRoutineAddress(routine ?? '0', labels)));
  if (options.standalone) return writeStdout(runTaskSync(generateScript(listing, start)));
  return printLines(runTaskSync(decompileToLines(listing, start)).map(({ text }) => text));
}

function parseRoutineAddress(text: string, labels: LabelResolver): number {
  try {
    const [address, ...extraValues] = parseValues(text, labels.resolveName);
    if (address >= 0 && address <= MAX_VALUE && extraValues.length === 0) return address;
  } catch (error) {
    if (!(error instanceof AssemblyError)) throw error;
  }
  throw new UserError(
    `"${text}" is not a routine. Give an address from 0 to ${MAX_VALUE}, a name such as fn_100, or a label in the source.`,
  );
}
