// Commands that write to memory or registers. Each is one undo step.

import { MAX_WORD } from '../../asm/encode.ts';
import { createLine, type Line } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { Game } from '../../game/game.ts';
import { applyMachineEdit } from '../../game/turns.ts';
import { LAST_REGISTER, parseRegister } from '../../vm/words.ts';
import { type Command, splitFirstWord, UsageError } from '../command.ts';
import { formatAction } from '../solving/format-action.ts';
import {
  evaluateWord,
  listLabelNames,
  parseAddress,
  parseLocation,
  parseStatements,
  parseWords,
} from './arguments.ts';
import { describeOverruns } from './overruns.ts';
import type { DebugSession } from './session.ts';

export function createWriteCommands(session: DebugSession): Command[] {
  const completeLabel = (): string[] => listLabelNames(session);
  return [
    {
      name: 'set',
      usage: 'REGISTER VALUE',
      summary: 'Set r0 to r7, or pc',
      details: ["VALUE is an expression, as for `/print`: `-1`, `'a'`, `r1 + 1`, `[200]`."],
      complete: () => ['r0 ', 'r1 ', 'r2 ', 'r3 ', 'r4 ', 'r5 ', 'r6 ', 'r7 ', 'pc '],
      run: (argument) => runSetCommand(session, argument),
    },
    {
      name: 'poke',
      usage: 'ADDRESS VALUE...',
      summary: 'Write words; 32768 to 32775 are the registers',
      details: ['Values are read as the assembler reads them: `-1`, `\'a\'`, `"text"`, or a label.'],
      complete: completeLabel,
      run(argument) {
        const [, addressText, valuesText] = /^([^\s,]+)[\s,]+([^\s,].*)$/.exec(argument) ?? [];
        if (!valuesText) throw new UsageError();
        return [
          pokeWords(session, parseLocation(session, addressText), parseWords(session, valuesText, MAX_WORD)),
        ];
      },
    },
    {
      name: 'patch',
      usage: 'ADDRESS INSTRUCTION...',
      summary: 'Assemble instructions in place',
      details: [
        'Separate them with `;`, as in `/patch 100 set r0 1; ret`. The whole patch is one undo step.',
      ],
      isVerbatim: true,
      complete: completeLabel,
      run: (argument) => runPatchCommand(session, argument),
    },
  ];
}

/** Writes `values` at `address` within the current undo step. */
export function writeWords(game: Game, address: number, values: readonly number[]): void {
  applyMachineEdit(game, formatAction({ kind: 'write', address, values }), () =>
    game.history.machine.memory.set(values, address),
  );
}

function runSetCommand(session: DebugSession, argument: string): Line[] {
  const { game } = session;
  const { machine } = game.history;
  const [, name = '', text] = /^(\w+)[\s=,]+([^\s=].*)$/.exec(argument) ?? [];
  const register = parseRegister(name);
  if (register === undefined && name.toLowerCase() !== 'pc') {
    throw new UsageError('The registers are r0 to r7, and pc.');
  }
  const value = evaluateWord(session, text);
  if (register !== undefined) return [pokeWords(session, register, [value])];

  const oldPc = machine.pc;
  game.history.beginStep(`/set pc ${value}`);
  applyMachineEdit(game, `/set pc ${value}`, () => {
    machine.pc = value;
  });
  return [createLine(`pc: ${session.radix.format(oldPc)} → ${session.radix.format(value)}`)];
}

function pokeWords(
  session: DebugSession,
  address: number,
  values: readonly number[],
  undoLabel?: string,
): Line {
  const { game } = session;
  if (values.length === 0) throw new UserError('The argument yields 0 words, so there is nothing to write.');
  if (address + values.length - 1 > LAST_REGISTER)
    throw new UserError('The write would extend past the last register (address 32775).');
  const oldValues = game.history.machine.memory.slice(address, address + values.length);
  game.history.beginStep(undoLabel ?? formatAction({ kind: 'write', address, values }));
  writeWords(game, address, values);
  const formatWords = (words: Iterable<number>): string => Array.from(words, session.radix.format).join(' ');
  return createLine(`${session.formatAddress(address)}: ${formatWords(oldValues)} → ${formatWords(values)}`);
}

function runPatchCommand(session: DebugSession, argument: string): Line[] {
  const [addressText, statements] = splitFirstWord(argument);
  if (statements === '') throw new UsageError('For example: `/patch 100 set r0 1; ret`.');
  const address = parseAddress(session, addressText);
  const words = parseStatements(session, statements, address);
  const warnings = describeOverruns(session.createListing(), address, words);
  return [
    pokeWords(session, address, words, `/patch ${argument}`),
    ...warnings.map((warning) => createLine(warning)),
  ];
}
