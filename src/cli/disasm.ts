import { formatCount } from '../common/text.ts';
import { UserError } from '../common/user-error.ts';
import { disassembleImage, trimUnusedMemory } from '../debugger/listing/disassemble.ts';
import type { ProgramFile } from '../game/program-file.ts';
import { UnrunnableImageError } from '../storage/image.ts';
import { Machine } from '../vm/machine.ts';
import { describeFault } from '../vm/stop.ts';
import { type GameOption, readGameArgument } from './game-argument.ts';
import { writeStdout } from './output.ts';

/** Instruction limit for --booted. An official binary boots in under a million instructions. */
const BOOT_INSTRUCTION_LIMIT = 50_000_000;

export interface InspectionOptions extends GameOption {
  readonly booted?: boolean;
}

type InspectedProgram = Pick<ProgramFile, 'image' | 'source'>;

export async function runDisasmCommand(path: string | undefined, options: InspectionOptions): Promise<void> {
  await writeStdout(disassembleImage((await readInspectedProgram(path, options)).image));
}

/** Reads a program even if it cannot run, and applies `--booted`. */
export async function readInspectedProgram(
  path: string | undefined,
  options: InspectionOptions,
): Promise<InspectedProgram> {
  const { image, source } = await readGameArgument(path, options).catch(
    (error: unknown): InspectedProgram => {
      if (error instanceof UnrunnableImageError) return { image: error.image };
      throw error;
    },
  );
  return { image: options.booted ? bootImage(image) : image, source };
}

/** Runs `image` until it first reads input or halts, and returns the used part of memory. */
function bootImage(image: Uint16Array): Uint16Array {
  const machine = new Machine(image);
  const stop = machine.run(BOOT_INSTRUCTION_LIMIT);
  if (stop.kind === 'fault') throw new UserError(describeFault(stop));
  if (stop.kind === 'budget') {
    throw new UserError(
      `The program was still starting after ${formatCount(BOOT_INSTRUCTION_LIMIT, 'instruction')}. Leave out --booted.`,
    );
  }
  return trimUnusedMemory(machine.memory, image);
}
