// Handles the autosaves that a start does not resume. Other clients wrote them.
import { uniq } from 'es-toolkit';
import { createLine } from '../../common/text.ts';
import { DebugMetadata, type SerializedDebugMetadata } from '../../debugger/debug-metadata.ts';
import { formatExpression } from '../../debugger/expression/format.ts';
import type { Expression } from '../../debugger/expression/syntax.ts';
import type { Slot } from '../../storage/slots.ts';
import { formatRegister, isRegister } from '../../vm/words.ts';
import { compareProgress, containsBranch, summarizeBranch } from './branch-summary.ts';
import { unpackGame } from './format.ts';
import type { SaveableGame } from './slots.ts';

/** Merges the annotations of an autosave that is not resumed. A new game has a blank map, so it takes no notes. */
export function mergeAutosaveAnnotations(game: SaveableGame, { name, file }: Slot, isNew: boolean): void {
  const { annotations } = game;
  const savedGame = file.kind === 'valid' && unpackGame(file.body, { includeTranscripts: false });
  if (!savedGame) return;
  if (isNew) annotations.merge(savedGame);
  else annotations.mergeAutosave(savedGame);
  for (const description of describeMetadata(annotations.findConflicts(savedGame))) {
    const message = `The ${description} in "${name}" conflicts with one of this game, and was not merged.`;
    game.appendEntry({ source: 'client', lines: [createLine(message)] });
  }
}

/** Describes each item in enough detail to enter it again. Text breakpoints are omitted, because they cannot conflict. */
function describeMetadata(serializedMetadata: SerializedDebugMetadata): string[] {
  const metadata = new DebugMetadata();
  metadata.merge(serializedMetadata);
  const formatAddress = (address: number): string =>
    isRegister(address) ? formatRegister(address) : `${address}`;
  const formatCondition = (condition?: Expression | null): string =>
    condition
      ? ` if ${formatExpression(condition, { getLabel: () => undefined, formatNumber: String })}`
      : '';
  return [
    ...[...metadata.labels].map(([address, text]) => `label "${text}" at address ${address}`),
    ...[...metadata.comments].map(([address, text]) => `comment "${text}" at address ${address}`),
    ...[...metadata.breakpoints].map(
      ([address, condition]) => `breakpoint "${address}${formatCondition(condition)}"`,
    ),
    ...metadata.watchpoints.map(
      ({ access, first, last, condition }) =>
        `${access} watchpoint "${uniq([first, last]).map(formatAddress).join('..')}${formatCondition(condition)}"`,
    ),
  ];
}

/** Returns the furthest of `otherSlots` if it has progress that the current branch lacks. */
export function findFurtherSlot(
  { slotSummaries, history }: SaveableGame,
  otherSlots: readonly Slot[],
): Slot | undefined {
  const furthestSlot = slotSummaries.findFurthestSlot(otherSlots);
  const otherBranch = furthestSlot && slotSummaries.read(furthestSlot.name)?.branch;
  if (!otherBranch) return undefined;
  const currentBranch = summarizeBranch(history.entries);
  return compareProgress(otherBranch, currentBranch) > 0 && !containsBranch(currentBranch, otherBranch)
    ? furthestSlot
    : undefined;
}
