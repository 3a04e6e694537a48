import { formatInstruction } from '../../asm/format.ts';
import { createLine, createSpan, formatTable, type Line } from '../../common/text.ts';
import type { Instruction } from '../../vm/instruction.ts';
import { FORMULA } from './recurrence.ts';
import type { TeleporterFindings } from './solve.ts';

export function explainTeleporter({
  check,
  wasPatched,
  validR7Values,
  originalInstructions,
  patchedInstructions,
}: TeleporterFindings): Line[] {
  const { routine, callSite, a, b, expectedResult } = check;
  const uniquenessText =
    validR7Values.length > 1
      ? `the first of ${validR7Values.length} that pass, each with its own code`
      : 'the only one that passes';
  const formatListingCell = (instruction?: Instruction): string =>
    instruction ? `${instruction.address} ${formatInstruction(instruction)}` : '';
  const rows = Array.from(
    { length: Math.max(originalInstructions.length, patchedInstructions.length) },
    (_, rowIndex) => [
      formatListingCell(originalInstructions[rowIndex]),
      createSpan('changed', formatListingCell(patchedInstructions[rowIndex])),
    ],
  );
  return [
    createLine(createSpan('strong', 'Teleporter')),
    ...(wasPatched
      ? [createLine('Its check has been patched out in this game, so this is read from a clean copy.')]
      : []),
    createLine(
      `At ${callSite} it calls ${routine} for f(${a}, ${b}), and expects ${expectedResult}. Trials on small numbers confirm:`,
    ),
    ...FORMULA.map((rule) => createLine(rule)),
    createLine(
      'Rows 0 to 2 are linear in b, so row 3 comes by repeated squaring, and every r7 can be tried: ',
      createSpan('good', `r7 = ${validR7Values[0]}`),
      ` is ${uniquenessText}.`,
    ),
    ...formatTable([[createSpan('dim', 'before'), createSpan('dim', 'after the patch')], ...rows]),
  ];
}
