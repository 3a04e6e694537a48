import { isDeepStrictEqual } from 'node:util';
import type { Task } from '../../common/task.ts';
import { createLine } from '../../common/text.ts';
import type { Game } from '../../game/game.ts';
import { readSourceFile } from '../../game/program-file.ts';
import type { FeatureContext } from '../feature-context.ts';

/** Restarts the program if its source files have changed. Returns whether it restarted. */
export function* reloadIfEdited({ file, debugMetadata }: Game, context: FeatureContext): Task<boolean> {
  if (!file.source) return false;
  const editedFile = readSourceFile(file.source.path);
  if (isDeepStrictEqual(editedFile.source.files, file.source.files)) return false;

  const tabId = context.tab.id;
  yield* context.openGame(editedFile, {
    isNew: true,
    previousSource: { files: file.source.files, marks: debugMetadata.toJSON() },
  });
  if (tabId === 'debugger') context.showTab(tabId);
  context.printLines([createLine(`Restarted with your edits to ${file.name}.`)]);
  return true;
}
