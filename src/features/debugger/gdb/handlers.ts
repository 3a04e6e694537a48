// Adapts gdb commands to the debugger's commands, where their arguments or effects differ.
import type { Task } from '../../../common/task.ts';
import { UserError } from '../../../common/user-error.ts';
import { isConstant } from '../../../debugger/expression/evaluate.ts';
import { createFrameBoundCondition } from '../../../debugger/stop-conditions.ts';
import { type CommandOutput, type CommandResult, splitFirstWord } from '../../command.ts';
import { evaluateAddress, evaluateArgument, parseAddress, parseExpressionArgument } from '../arguments.ts';
import { renderListing } from '../code-lines.ts';
import { splitCondition } from '../conditions.ts';
import type { DebugSession } from '../session.ts';
import { resumeExecution } from '../step-commands.ts';
import { renderBacktrace } from './backtrace.ts';
import { UnsupportedError } from './unsupported-error.ts';

export type GdbHandler = (session: DebugSession, argument: string) => CommandResult;

/** Matches `TARGET = VALUE`, but no comparison. */
const ASSIGNMENT_PATTERN = /^(.*?[^=!<>])=(?!=)(.*)$/;

/** Creates a handler for a command whose gdb arguments, such as the ignore count of `continue`, are not supported. */
export function createAlias(name: string): GdbHandler {
  return ({ context }, argument) => {
    if (argument !== '') throw new UnsupportedError(`an argument for "${name}"`, 'Leave it out.');
    return context.runCommand(name);
  };
}

/** Creates a handler for a command whose argument is a repeat count. */
export function createStepAlias(name: string): GdbHandler {
  return (session, argument) =>
    session.context.runCommand(name, argument && String(evaluateArgument(session, argument)));
}

/**
 * Runs to the location in `argument` or, if it is empty, to an address above pc, which exits a loop. It never stops
 * inside a nested call.
 */
export function runUntil(session: DebugSession, argument: string): Task<CommandOutput> {
  const startPc = session.game.history.machine.pc;
  const address = argument === '' ? undefined : parseGdbLocation(session, argument);
  return resumeExecution(
    session,
    createFrameBoundCondition(
      (pc, depth) => depth === 0 && (address === undefined ? pc > startPc : pc === address),
    ),
  );
}

export function runAdvance(session: DebugSession, argument: string): Task<CommandOutput> {
  if (argument === '') throw new UserError('"advance" requires a location.');
  const address = parseGdbLocation(session, argument);
  return resumeExecution(
    session,
    createFrameBoundCondition((pc) => pc === address),
  );
}

export function setBreakpoint(session: DebugSession, argument: string): Task<void> {
  if (argument.startsWith('"')) return session.context.runCommand('break', argument);
  const [location, condition] = splitGdbCondition(argument);
  const clause = condition === undefined ? '' : ` if ${condition}`;
  return session.context.runCommand('break', parseGdbLocation(session, location) + clause);
}

export function clearBreakpoint(session: DebugSession, argument: string): Task<void> {
  return session.context.runCommand('unbreak', String(parseGdbLocation(session, argument)));
}

export function* deleteAllBreakpoints({ context }: DebugSession, argument: string): Task<void> {
  if (argument !== '')
    throw new UnsupportedError('breakpoint numbers', '`clear ADDRESS` removes one breakpoint.');
  yield* context.runCommand('unbreak');
  yield* context.runCommand('unwatch');
}

/** Unlike `/watch`, gdb's `watch` ignores a write that leaves the value unchanged. */
export function setWatchpoint(session: DebugSession, argument: string): Task<void> {
  const { context } = session;
  if (argument === '' || /^(read|write)\s/.test(argument)) return context.runCommand('watch', argument);
  const [target, condition] = splitGdbCondition(argument);
  const location = target.includes('..') ? target : parseWatchTarget(session, target);
  const suffix = condition === undefined ? '' : ` && (${condition})`;
  return context.runCommand('watch', `${location} if new != old${suffix}`);
}

function parseWatchTarget(session: DebugSession, text: string): number {
  const expressionText = text.replace(/^-l(ocation)?\s+/, '');
  const expression = parseExpressionArgument(session, expressionText);
  if ('value' in expression) return expression.value;
  if (expression.kind === 'memory' && (expressionText !== text || isConstant(expression.operand)))
    return evaluateAddress(session, expression.operand);
  throw new UnsupportedError(
    'watching an expression',
    '`/watch ADDRESS if EXPR` tests one after each write.',
  );
}

export function printExpression(session: DebugSession, argument: string): CommandResult {
  if (argument === '') throw new UnsupportedError('the value history', 'Give an expression, as in `p r0`.');
  return ASSIGNMENT_PATTERN.test(argument)
    ? assignValue(session, argument)
    : session.context.runCommand('print', argument);
}

export function displayExpression({ context }: DebugSession, argument: string): Task<void> {
  rejectAssignment(argument);
  return context.runCommand('display', argument);
}

export function assignValue(session: DebugSession, argument: string): Task<void> {
  const { context } = session;
  const assignment = argument.replace(/^var(iable)?\s+/, '');
  const [, targetText = '', valueText] =
    ASSIGNMENT_PATTERN.exec(assignment) ?? /^(r[0-7]|pc)\s+(.*)$/.exec(assignment) ?? [];
  if (!/[\w\])]\s*$/.test(targetText))
    throw new UnsupportedError(`"set ${argument}"`, 'Assign a register or a word: `set *200 = r0 + 1`.');
  rejectAssignment(valueText);
  const target = parseExpressionArgument(session, targetText);
  const value = evaluateArgument(session, valueText);
  if (target.kind === 'memory')
    return context.runCommand('poke', `${evaluateAddress(session, target.operand)} ${value}`);
  if (target.kind === 'register' || target.kind === 'variable')
    return context.runCommand('set', `${targetText.trim()} ${value}`);
  throw new UnsupportedError(
    `assigning to "${targetText.trim()}"`,
    'A label is an address: `set *LABEL = 1` writes to it.',
  );
}

/** Lists the routine that contains an address, or the range `START,END` or `START,+LENGTH`. */
export function disassembleRange(session: DebugSession, argument: string): CommandOutput {
  if (argument.startsWith('/')) throw new UnsupportedError('modifiers of "disassemble"', 'Leave them out.');
  const [startText, endText] = argument.split(/\s*,\s*/);
  const start = evaluateAddress(session, parseExpressionArgument(session, startText || 'pc'));
  if (endText !== undefined) {
    const end = evaluateArgument(session, endText) + (endText.startsWith('+') ? start : 0);
    return renderListing(session, start, { endAddress: end });
  }
  const routine = session.createListing().analysis.findRoutine(start);
  if (!routine) throw new UserError(`No routine contains address ${session.formatAddress(start)}.`);
  return renderListing(session, routine.address, routine);
}

export function* runInfoCommand(session: DebugSession, argument: string): Task<CommandOutput> {
  const { context } = session;
  const [subcommand, rest] = splitFirstWord(argument);
  const isSubcommand = (name: string): boolean => subcommand !== '' && name.startsWith(subcommand);
  if (isSubcommand('stack')) return renderBacktrace(session, rest);
  if ((isSubcommand('registers') || subcommand === 'regs') && /^((r[0-7]|pc)\s*)*$/.test(rest)) {
    if (rest === '') yield* context.runCommand('regs');
    for (const register of rest.match(/r[0-7]|pc/g) ?? []) yield* context.runCommand('print', register);
    return;
  }
  const commandNames = Object.entries({
    breakpoints: ['break', 'watch'],
    watchpoints: ['watch'],
    display: ['display'],
  }).find(([name]) => isSubcommand(name) && rest === '')?.[1];
  if (!commandNames)
    throw new UnsupportedError(
      `"${`info ${argument}`.trim()}"`,
      'The subcommands are registers, breakpoints, watchpoints, display and stack.',
    );
  for (const name of commandNames) yield* context.runCommand(name);
}

/** Parses a gdb location, which is pc by default. A bare number is a line if there is source, or else an address. */
function parseGdbLocation(session: DebugSession, text: string): number {
  const { file, history } = session.game;
  if (text.startsWith('*')) return evaluateAddress(session, parseExpressionArgument(session, text.slice(1)));
  if (/^[+-]/.test(text)) throw new UnsupportedError('a relative location', '`*pc + N` is an address.');
  if (!file.source || !/^\d+$/.test(text)) return parseAddress(session, text || 'pc');
  const fileName = file.source.map.findStatement(history.machine.pc)?.location.file;
  return parseAddress(session, `${fileName ?? file.source.files[0].name}:${text}`);
}

function splitGdbCondition(argument: string): [location: string, condition?: string] {
  const parts = splitCondition(` ${argument}`);
  rejectAssignment(parts[1] ?? '');
  return [parts[0].trim(), parts[1]];
}

/** In gdb `=` assigns, whereas the debugger's expressions read it as a comparison. */
function rejectAssignment(text: string): void {
  if (ASSIGNMENT_PATTERN.test(text))
    throw new UnsupportedError('assignment inside an expression', 'Compare with `==`.');
}
