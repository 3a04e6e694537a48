// The `/label` and `/comment` commands, and the listing export.
import { isSymbolName } from '../../asm/operands.ts';
import { createLine, type Line } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import { disassembleImage, trimUnusedMemory } from '../../debugger/listing/disassemble.ts';
import { type Command, splitFirstWord } from '../command.ts';
import type { Exporter } from '../feature.ts';
import { listLabelNames, parseAddress } from './arguments.ts';
import { renderAddressLink } from './code-lines.ts';
import { applyEmptyListMessage } from './list-output.ts';
import type { DebugSession } from './session.ts';

const MAX_COMMENT_LENGTH = 500;

export function createAnnotationCommands(session: DebugSession): Command[] {
  const completeLabel = (): string[] => listLabelNames(session);
  return [
    {
      name: 'label',
      usage: '[ADDRESS [NAME]]',
      summary: 'Name an address; alone, list the labels',
      details: [
        'With an address and no name, it removes the label. Labels and breakpoints are saved with the game.',
      ],
      complete: completeLabel,
      run: (argument) => runLabelCommand(session, ...splitFirstWord(argument)),
    },
    {
      name: 'comment',
      usage: '[ADDRESS [TEXT]]',
      summary: 'Write a comment in the listing; alone, list them',
      details: [
        'With an address and no text, it removes the comment. `/export listing FILE` writes the listing with your labels and comments.',
      ],
      isVerbatim: true,
      complete: completeLabel,
      run: (argument) => runCommentCommand(session, ...splitFirstWord(argument)),
    },
  ];
}

export function createListingExport({ game, labels }: DebugSession): Exporter {
  return {
    name: 'listing',
    generate: () =>
      disassembleImage(trimUnusedMemory(game.history.machine.memory, game.file.image), {
        labels,
        comments: game.debugMetadata.comments,
      }),
  };
}

function runLabelCommand(session: DebugSession, addressText: string, name: string): Line[] {
  const { debugMetadata } = session.game;
  if (addressText === '')
    return applyEmptyListMessage(
      session.labels.listLabels().map(([address]) => createLine(session.formatAddress(address))),
      'labels',
    );
  if (addressText === 'all' && name === '') {
    for (const address of debugMetadata.labels.keys()) debugMetadata.removeLabel(address);
    return [createLine('Removed every label.')];
  }
  const address = parseAddress(session, addressText);
  if (name === '') {
    if (!debugMetadata.removeLabel(address))
      throw new UserError(`There is no user-defined label at ${addressText}.`);
    return [createLine(`Removed the label at ${session.radix.format(address)}.`)];
  }
  if (!isSymbolName(name) || !/^\w.{0,39}$/.test(name) || name.toLowerCase() === 'pc') {
    throw new UserError(
      "A label is up to 40 letters, digits and _, starts with a letter, and is not a register's name.",
    );
  }
  const previousAddress = debugMetadata.getLabelAddress(name) ?? address;
  debugMetadata.setLabel(address, name);
  return [
    createLine(
      `${session.radix.format(address)} is now ${name}${previousAddress === address ? '' : `, and ${session.radix.format(previousAddress)} no longer is`}.`,
    ),
  ];
}

function runCommentCommand(session: DebugSession, addressText: string, text: string): Line[] {
  const { comments } = session.game.debugMetadata;
  if (addressText === '') {
    const sortedComments = [...comments].sort(([a], [b]) => a - b);
    return applyEmptyListMessage(
      sortedComments.map(([address, commentText]) =>
        createLine(renderAddressLink(session, address), `  ${commentText}`),
      ),
      'comments',
    );
  }
  const address = parseAddress(session, addressText);
  if (text === '') {
    if (!comments.delete(address)) throw new UserError(`There is no comment at ${addressText}.`);
    return [createLine(`Removed the comment at ${session.formatAddress(address)}.`)];
  }
  if (text.length > MAX_COMMENT_LENGTH)
    throw new UserError(`A comment is at most ${MAX_COMMENT_LENGTH} characters.`);
  comments.set(address, text.replace(/\s+/g, ' '));
  return [createLine(`Commented ${session.formatAddress(address)}.`)];
}
