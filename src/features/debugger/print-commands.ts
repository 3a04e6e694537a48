// The commands that evaluate expressions: `/print` once, and `/display` at every pause.
import { isEqual, remove } from 'es-toolkit';
import { createLine } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import { type Command, parseCount } from '../command.ts';
import { evaluateArgument, listLabelNames, parseExpressionArgument } from './arguments.ts';
import { applyEmptyListMessage } from './list-output.ts';
import type { DebugSession, Display } from './session.ts';
import { isFormatLetter, VALUE_FORMATS } from './value-formats.ts';
import { renderDisplays, renderExpressionValue } from './value-lines.ts';

export function createPrintCommands(session: DebugSession): Command[] {
  const { displays } = session;
  const completeLabel = (): string[] => listLabelNames(session);
  return [
    {
      name: 'print',
      usage: 'EXPR',
      summary: 'Evaluate an expression, such as r0 + [200]',
      details: [
        "It has C's operators and 32-bit integers. `[ADDRESS]` or `*ADDRESS` reads memory, and a label is its address.",
        "gdb's formats work: `/print /x r0` is hex, `/t` binary, `/o` octal and `/c` a character.",
      ],
      complete: completeLabel,
      run(argument) {
        const [format, text] = splitFormat(argument);
        const expression = parseExpressionArgument(session, text);
        return [renderExpressionValue(session, { expression, format }, evaluateArgument(session, text))];
      },
    },
    {
      name: 'display',
      usage: '[EXPR]',
      summary: 'Show an expression at every stop; alone, list',
      complete: completeLabel,
      run(argument) {
        if (argument === '') return applyEmptyListMessage(renderDisplays(session), 'displays');
        const [format, text] = splitFormat(argument);
        const content = { expression: parseExpressionArgument(session, text), format };
        remove(displays, ({ id: _, ...existingContent }) => isEqual(existingContent, content));
        displays.push({ id: ++session.lastDisplayId, ...content });
        return renderDisplays(session).slice(-1);
      },
    },
    {
      name: 'undisplay',
      usage: '[N]',
      summary: 'Remove display N, or all of them',
      run(argument) {
        if (argument === '' || argument === 'all') {
          displays.length = 0;
          return [createLine('Removed every display.')];
        }
        const requestedId = parseCount(argument);
        if (remove(displays, ({ id }) => id === requestedId).length === 0)
          throw new UserError(`There is no display ${requestedId}. \`/display\` lists them.`);
        return [createLine(`Removed display ${requestedId}.`)];
      },
    },
  ];
}

function splitFormat(argument: string): [format: Display['format'], expression: string] {
  const [, letter, text] = /^\/(\w*)(.*)$/.exec(argument) ?? [];
  if (letter === undefined) return [undefined, argument];
  if (isFormatLetter(letter)) return [letter, text];
  throw new UserError(
    `The format "${letter}" is not supported. The formats are ${Object.keys(VALUE_FORMATS).join(', ')}.`,
  );
}
