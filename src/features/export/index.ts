import type { Task } from '../../common/task.ts';
import { createLine } from '../../common/text.ts';
import type { Game } from '../../game/game.ts';
import { PlainTextFormatter } from '../../game/plain-writer.ts';
import {
  completePath,
  isDirectory,
  isExistingPath,
  parsePathArgument,
  writeFile,
} from '../../storage/files.ts';
import { type CommandOutput, splitFirstWord, UsageError } from '../command.ts';
import type { Feature } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';
import { createCommandsExport } from './commands.ts';

export function createExportFeature(game: Game, context: FeatureContext): Feature {
  const listExportNames = (): string[] => context.registry.exports.map(({ name }) => name);
  const formatUsage = (): string => `${listExportNames().join('|')} FILE`;

  function formatTranscript(): string {
    const formatter = new PlainTextFormatter();
    return game.history.playerRecord.transcript
      .getEntries()
      .reduce((text, entry) => text + formatter.formatEntry(entry), '');
  }

  function* runExport(argument: string): Task<CommandOutput> {
    const [exportName, pathArgument] = splitFirstWord(argument);
    const requestedExport = context.registry.exports.find(({ name }) => name === exportName.toLowerCase());
    if (!requestedExport || !pathArgument) throw new UsageError();
    const exportResult = requestedExport.generate();
    const { text, notices } =
      typeof exportResult === 'string' ? { text: exportResult, notices: [] } : yield* exportResult;
    const path = parsePathArgument(pathArgument);
    const writeExport = (): CommandOutput => {
      writeFile(path, text);
      return [createLine(`Wrote ${path}.`), ...notices];
    };
    if (!isExistingPath(path) || isDirectory(path)) return writeExport();
    return context.askQuestion(`${path} already exists. Replace it?`, [
      { label: 'no', onSelect: () => [createLine('The file was not replaced.')] },
      { label: 'yes', onSelect: writeExport },
    ]);
  }

  return {
    group: 'Tools',
    exports: [{ name: 'transcript', generate: formatTranscript }, createCommandsExport(game, context)],
    commands: [
      {
        name: 'export',
        get usage() {
          return formatUsage();
        },
        summary: 'Write the transcript, the commands, or an SVG map',
        details: [
          '`commands` omits undone turns, and `/script` replays it. You are asked before a file is replaced.',
        ],
        complete(partialArgument) {
          const [exportName, path] = splitFirstWord(partialArgument);
          if (!partialArgument.includes(' ')) return listExportNames().map((name) => `${name} `);
          return completePath(path).map((completedPath) => `${exportName} ${completedPath}`);
        },
        run: runExport,
      },
    ],
  };
}
