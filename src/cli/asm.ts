import { escapeControlCharacters } from '../common/escape.ts';
import { formatCount } from '../common/text.ts';
import { UserError } from '../common/user-error.ts';
import { AssemblyFailedError, readSourceFile } from '../game/program-file.ts';
import { writeFile } from '../storage/files.ts';
import { assertNotInputFile } from '../storage/game-file.ts';
import { toBytes } from '../storage/words.ts';
import { writeStdout } from './output.ts';

export async function runAsmCommand(path: string, { output }: { readonly output: string }): Promise<void> {
  try {
    const file = readSourceFile(path);
    assertNotInputFile(file, output);
    if (output === '-') await writeStdout(toBytes(file.image));
    else writeFile(output, toBytes(file.image));
  } catch (error) {
    if (!(error instanceof AssemblyFailedError)) throw error;
    for (const diagnostic of error.diagnostics) console.error(escapeControlCharacters(diagnostic));
    throw new UserError(
      `${formatCount(error.diagnostics.length, 'error')}, so ${output === '-' ? 'the program' : output} was not written.`,
    );
  }
}
