// The table of gdb commands. Each command either behaves as in gdb, or throws `UnsupportedError`.
import { memoize } from 'es-toolkit';
import type { Task } from '../../../common/task.ts';
import { type CommandOutput, resolveCommandResult, splitFirstWord } from '../../command.ts';
import type { DebugSession } from '../session.ts';
import { renderBacktrace, renderFrame } from './backtrace.ts';
import { examineMemory } from './examine.ts';
import * as handlers from './handlers.ts';
import { UnsupportedError } from './unsupported-error.ts';

const { createAlias, createStepAlias } = handlers;

/** Each key lists spellings. `cont[inue]` matches every prefix of `continue` that starts with `cont`, as in gdb. */
// biome-ignore format: a table
const GDB_COMMANDS: Record<string, handlers.GdbHandler> = {
  'c cont[inue] fg':                 createAlias('continue'),
  's si step[i]':                    createStepAlias('step'),
  'n ni next[i]':                    createStepAlias('next'),
  'fin[ish]':                        createAlias('finish'),
  'u unt[il]':                       handlers.runUntil,
  'adv[ance]':                       handlers.runAdvance,
  'rs rsi reverse-step[i]':          createStepAlias('back'),
  'rc reverse reverse-c[ontinue]':   createAlias('reverse'),
  'b[reak]':                         handlers.setBreakpoint,
  'cl[ear]':                         handlers.clearBreakpoint,
  'd del[ete]':                      handlers.deleteAllBreakpoints,
  'wa[tch]':                         handlers.setWatchpoint,
  'bt backt[race] whe[re]':          renderBacktrace,
  'f[rame]':                         renderFrame,
  'p pri[nt] inspect':               handlers.printExpression,
  'disp[lay]':                       handlers.displayExpression,
  'und[isplay]':                     (session, argument) => session.context.runCommand('undisplay', argument),
  'x':                               examineMemory,
  'disas[semble]':                   handlers.disassembleRange,
  'set':                             handlers.assignValue,
  'i inf[o]':                        handlers.runInfoCommand,
  'regs':                            createAlias('regs'),
  'q[uit]':                          createAlias('quit'),
};

/** Other gdb commands, with the nearest alternative. */
// biome-ignore format: a table
const UNSUPPORTED_COMMANDS: Record<string, string> = {
  'ba[ck]':                                        '`bt` lists the calls, and `/back` steps backwards.',
  'r run start[i] k[ill]':                         '`/restart` begins again.',
  'tb[reak] hb[reak] rb[reak] catch':              '`/break` and `/until` stop at an address.',
  'cond[ition] ignore commands':                   '`/break ADDRESS if EXPR` sets a condition.',
  'dis[able] en[able]':                            '`/unbreak` removes a breakpoint.',
  'rw[atch] aw[atch]':                             '`/watch read ADDRESS` stops before a read.',
  'l[ist]':                                        '`/disasm` lists code.',
  'j[ump] ret[urn]':                               '`/set pc ADDRESS` moves pc.',
  'call':                                          '`/call` runs a routine on a copy of the machine.',
  'up down':                                       '`bt` lists the calls.',
  'output printf echo ptype whatis':               '`/print` evaluates an expression.',
  'rec[ord] rn rni reverse-next[i] reverse-finish': '`/back` and `/reverse` go backwards, and need no recording.',
  'find':                                          '`/find` searches memory.',
  'show layout tui define source':                 '`/help` lists the commands.',
};

/** Memoised, because line mode looks up every input line. */
const expandSpellings = memoize((spellings: string): string[] =>
  spellings.split(' ').flatMap((spelling) => {
    const [prefix, suffix = ''] = spelling.split(/[[\]]/);
    return Array.from({ length: suffix.length + 1 }, (_, length) => prefix + suffix.slice(0, length));
  }),
);

function findEntryByName<Value>(table: Record<string, Value>, name: string): Value | undefined {
  return Object.entries(table).find(([spellings]) => expandSpellings(spellings).includes(name))?.[1];
}

/** Lists every spelling of the supported gdb command `name`. */
export function listGdbSpellings(name: string): string[] {
  return (
    Object.keys(GDB_COMMANDS)
      .map(expandSpellings)
      .find((spellings) => spellings.includes(name)) ?? []
  );
}

/** Lists every spelling of every gdb command, whether or not it is supported. */
export function listAllGdbSpellings(): string[] {
  return Object.keys({ ...GDB_COMMANDS, ...UNSUPPORTED_COMMANDS }).flatMap(expandSpellings);
}

/** Whether `line` is a gdb command that is not also an adventure phrase, as `s`, `i` and `x lamp` are. */
export function isUnambiguousGdbCommand(line: string): boolean {
  return /^(x\/|(p|print|display|disas|disassemble|bt)\b|(b|break|watch|info)\s)/.test(line.trim());
}

/** Returns a task that runs `inputLine`, or undefined if its first word is not a gdb command. */
export function createGdbTask(session: DebugSession, inputLine: string): Task<CommandOutput> | undefined {
  const line = inputLine.trim();
  // No space is needed before the argument in `p/x`, `p$r0` or `b*100`.
  const [name, argument] = splitFirstWord(line.replace(/^[a-z-]+(?=[/$*(])/, '$& '));
  const command = findEntryByName(GDB_COMMANDS, name) ?? findEntryByName(UNSUPPORTED_COMMANDS, name);
  return command === undefined ? undefined : runCommand(command);

  function* runCommand(handler: handlers.GdbHandler | string): Task<CommandOutput> {
    session.context.appendEntry({ source: 'player', text: line });
    if (typeof handler === 'string') throw new UnsupportedError(`gdb's "${name}"`, handler);
    return yield* resolveCommandResult(handler(session, normalizeArgument(argument)));
  }
}

/** Outside quotes, removes the `$` of a register and converts C's octal literals to decimal. */
function normalizeArgument(argument: string): string {
  return argument.replace(/"[^"]*"|'(?:\\.|[^'])*'|\$(?=r[0-7]|pc)|\b0[0-7]+\b|;/g, (match) => {
    if (match === ';')
      throw new UnsupportedError('";" after a gdb command', 'Type one command on each line.');
    if (match === '$') return '';
    // Escape the literal `'='`, so that it is not parsed as an assignment.
    if (match === "'='") return "'\\x3d'";
    return match.startsWith('0') ? String(Number.parseInt(match, 8)) : match;
  });
}
