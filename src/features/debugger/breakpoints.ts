import { createLine, type Line } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import { type Command, splitFirstWord, UsageError } from '../command.ts';
import { listLabelNames, parseAddress, parseQuotedText } from './arguments.ts';
import { formatConditionClause, parseCondition, splitCondition } from './conditions.ts';
import { applyEmptyListMessage } from './list-output.ts';
import type { DebugSession } from './session.ts';

export function createBreakpointCommands(session: DebugSession): Command[] {
  const { breakpoints, textBreakpoints } = session.game.debugMetadata;
  return [
    {
      name: 'break',
      usage: '[ADDRESS [if EXPR]|"TEXT"]',
      summary: 'Stop at an address or a text; alone, list them',
      details: [
        'A condition is an expression, as for `/print`: `if r0 == 4 && [200] > 9`.',
        'In your own assembly source, ADDRESS can be `FILE:LINE`.',
        'With text in double quotes, it stops as soon as that has been printed, in any letter case.',
      ],
      complete: () => listLabelNames(session),
      run(argument) {
        if (argument === '') {
          const lines = [
            ...[...breakpoints.keys()].map((address) => renderBreakpoint(session, address)),
            ...[...textBreakpoints].map(renderTextBreakpoint),
          ];
          return applyEmptyListMessage(lines, 'breakpoints');
        }
        const text = parseQuotedText(argument)?.trim();
        if (text === undefined) return addBreakpoint(session, ...splitCondition(argument));
        if (text === '') throw new UserError('Put the text to stop at between the quotes.');
        textBreakpoints.add(text);
        return [renderTextBreakpoint(text)];
      },
    },
    {
      name: 'unbreak',
      usage: '[ADDRESS|"TEXT"]',
      summary: 'Remove a breakpoint, or all of them',
      complete: () => [
        ...[...breakpoints.keys()].map(String),
        ...[...textBreakpoints].map((text) => `"${text}"`),
      ],
      run(argument) {
        if (argument === '' || argument === 'all') {
          breakpoints.clear();
          textBreakpoints.clear();
          return [createLine('Removed every breakpoint.')];
        }
        const query = parseQuotedText(argument)?.trim().toLowerCase();
        if (query === undefined) {
          const address = parseAddress(session, argument);
          if (breakpoints.delete(address))
            return [createLine(`Removed the breakpoint at ${session.formatAddress(address)}.`)];
        } else {
          const text = [...textBreakpoints].find((candidate) => candidate.toLowerCase() === query) ?? '';
          if (textBreakpoints.delete(text)) return [createLine(`Removed the breakpoint at ${argument}.`)];
        }
        throw new UserError(`There is no breakpoint at ${argument}.`);
      },
    },
  ];
}

function addBreakpoint(session: DebugSession, addressText: string, conditionText?: string): Line[] {
  const [firstWord, rest] = splitFirstWord(addressText);
  if (
    /^[a-z"]/i.test(addressText) &&
    session.labels.resolveName(firstWord) === undefined &&
    !/^pc$|[+*:-]/i.test(addressText)
  ) {
    throw new UserError(
      `${firstWord} is not a label or a number. To stop at some text, put it alone in quotes: \`/break "TEXT"\`.`,
    );
  }
  if (/^\w/.test(rest) && !rest.includes(':')) throw new UsageError(`Expected \`if\`, not "${rest}".`);
  const address = parseAddress(session, addressText);
  const condition = conditionText === undefined ? null : parseCondition(session, conditionText, ['pc']);
  session.game.debugMetadata.breakpoints.set(address, condition);

  const confirmation = renderBreakpoint(session, address);
  const { analysis } = session.createListing('recent');
  if (analysis.startsInstruction(address)) return [confirmation];
  return [
    confirmation,
    createLine('No instruction is known to start at that address, so it may never be reached.'),
  ];
}

function renderBreakpoint(session: DebugSession, address: number): Line {
  const condition = session.game.debugMetadata.breakpoints.get(address);
  return createLine(
    `Breakpoint at ${session.formatAddress(address)}${formatConditionClause(session, condition)}.`,
  );
}

function renderTextBreakpoint(text: string): Line {
  return createLine(`Breakpoint when "${text}" is printed.`);
}
