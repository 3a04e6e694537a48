import { resolve } from 'node:path';
import { parseInlineMarkup } from '../../common/text.ts';
import type { Game } from '../../game/game.ts';
import { isSameFile } from '../../storage/files.ts';
import { Slots } from '../../storage/slots.ts';
import type { FeatureContext } from '../feature-context.ts';

/** Reports a change of saves directory. `npm start` and an installed copy use different directories. */
export class SavesDirectoryNotice {
  /** Names the directory in which this game was last saved. Empty if that is the current saves directory. */
  readonly message: string = '';
  private isShown = false;

  constructor(
    private readonly game: Game,
    private readonly context: FeatureContext,
  ) {
    const lastDirectory = context.settings.values.savesFolders[game.file.id];
    if (!lastDirectory || isSameFile(lastDirectory, game.options.savesDirectory)) return;
    if (new Slots(lastDirectory, game.file.id).listNames().length === 0) return;
    this.message = `This game's saves were last in another directory. To use them, start with \`--saves "${lastDirectory}"\`.`;
  }

  showOnce(): void {
    const { game, context } = this;
    if (this.isShown || !context.frontEnd.isInteractive) return;
    this.isShown = true;
    if (this.message) context.printLines([parseInlineMarkup(this.message)]);
    const { savesFolders } = context.settings.values;
    const directory = resolve(game.options.savesDirectory);
    if (savesFolders[game.file.id] !== directory)
      context.settings.queueUpdate('savesFolders', (storedDirectories) => ({
        ...storedDirectories,
        [game.file.id]: directory,
      }));
  }
}
