import { createCommandLink } from '../../common/link.ts';
import { decompileToLines } from '../../debugger/decompiler/decompile.ts';
import type { Command } from '../command.ts';
import { listLabelNames, parseAddress } from './arguments.ts';
import type { DebugSession } from './session.ts';

export function createDecompileCommand(session: DebugSession): Command {
  return {
    name: 'decompile',
    usage: '[ROUTINE]',
    summary: 'Show a routine as JavaScript, the one at pc by default',
    details: [
      'ROUTINE is a name, or any address in the routine. Your labels and comments appear in the code.',
      '`synacor decompile FILE ROUTINE --standalone` prints a script that Node can run.',
    ],
    complete: () => listLabelNames(session),
    *run(argument) {
      const address = parseAddress(session, argument || 'pc');
      const listing = session.createListing('recent');
      const lines = yield* decompileToLines(listing, address);
      return lines.map(({ text, callTarget }) =>
        callTarget === undefined
          ? text
          : text.map((span) => ({ ...span, link: createCommandLink(`/decompile ${callTarget}`) })),
      );
    },
  };
}
