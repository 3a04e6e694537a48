import { formatInstruction } from '../../asm/format.ts';
import { formatCount } from '../../common/text.ts';
import { canFallThrough } from '../../debugger/analysis/code.ts';
import type { Listing } from '../../debugger/listing/listing.ts';
import { decodeInstruction, type Instruction } from '../../vm/instruction.ts';

/** Returns warnings about the instructions that writing `words` at `start` would partly or wholly overwrite. */
export function describeOverruns(
  { analysis, radix }: Listing,
  start: number,
  words: readonly number[],
): string[] {
  const end = start + words.length;
  const firstInstruction = analysis.findInstruction(start);
  const lastInstruction = analysis.findInstruction(end - 1);
  const describeInstruction = (instruction: Instruction): string =>
    `"${formatInstruction(instruction, radix.format)}" at ${radix.format(instruction.address)}`;
  const warnings: string[] = [];

  if (firstInstruction && firstInstruction.address < start)
    warnings.push(`It starts in the middle of ${describeInstruction(firstInstruction)}.`);
  if (lastInstruction && lastInstruction.next > end) {
    const verb = lastInstruction.address > start ? 'overruns' : 'is shorter than';
    const fallThroughWarning = endsWithFallThrough(words)
      ? ' That would run next, so fill it with noop.'
      : '';
    warnings.push(
      `It ${verb} ${describeInstruction(lastInstruction)}, and leaves ${formatCount(lastInstruction.next - end, 'word')} of it.${fallThroughWarning}`,
    );
  } else if (lastInstruction && lastInstruction.address > start)
    warnings.push(`It overruns the code up to and including ${describeInstruction(lastInstruction)}.`);

  for (let address = start + 1; address < end; address++) {
    const prefix = analysis.names.getPrefix(address);
    if (prefix === 'at' || prefix === 'fn')
      warnings.push(`It covers ${prefix}_${address}, which other code may still jump to or call.`);
  }
  return warnings;
}

/** Whether the last instruction in `words` can fall through. */
function endsWithFallThrough(words: readonly number[]): boolean {
  const memory = Uint16Array.from(words);
  let lastInstruction = decodeInstruction(memory, 0);
  while (lastInstruction && lastInstruction.next < memory.length)
    lastInstruction = decodeInstruction(memory, lastInstruction.next);
  return lastInstruction !== undefined && canFallThrough(lastInstruction);
}
