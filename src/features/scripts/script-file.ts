import type { Task } from '../../common/task.ts';
import { UserError } from '../../common/user-error.ts';
import { readText } from '../../storage/files.ts';
import type { WorldState } from '../../world/world-state.ts';
import { parseGameCommands } from '../adventure/line-analysis.ts';
import { parseSlashlessCommand } from '../adventure/slashless-commands.ts';
import { isProgramLine } from '../monad/loading/incoming-program.ts';
import { hasMarkup, parseScriptLines, type ScriptLine, stripMarkup } from './lines.ts';
import { splitTeleporterList } from './teleporter-patch.ts';

/** Number of evenly spaced lines that `isCommandList` examines. */
const SAMPLE_SIZE = 100;
const MAX_PROSE_LINES_PER_COMMAND = 4;

/**
 * Reads the commands in the file at `path`. `state` is undefined unless the program is an adventure. If `isWalkthrough`
 * is set, markup is removed from every line.
 */
export function* readScript(
  path: string,
  state: WorldState | undefined,
  isWalkthrough: boolean,
): Task<ScriptLine[]> {
  const text = readText(path);
  if (text.includes('\0')) throw new UserError(`${path} is not text. A script has one command per line.`);
  const parsedLines = parseScriptLines(text, state !== undefined);
  if (!state || parsedLines.length === 0) return parsedLines;

  const lines = isWalkthrough || hasMarkup(parsedLines) ? parsedLines.map(stripMarkup) : parsedLines;
  if (!(yield* isCommandList(lines, state)))
    throw new UserError(
      `${path} is not a list of commands, so nothing was played. A script has one command per line, such as \`look\`.`,
    );
  return lines.flatMap(splitTeleporterList);
}

function* isCommandList(lines: readonly ScriptLine[], state: WorldState): Task<boolean> {
  const stride = Math.ceil(lines.length / SAMPLE_SIZE);
  let commandCount = 0;
  let proseLineCount = 0;
  for (const { command } of lines.filter((_, index) => index % stride === 0)) {
    yield { label: 'Checking the script' };
    if (isAcceptedLine(command, state)) commandCount++;
    // One or two words may name an exit of a later room.
    else if (!/^\w+( \w+)?$/.test(command)) proseLineCount++;
  }
  return commandCount > 0 && proseLineCount <= commandCount * MAX_PROSE_LINES_PER_COMMAND;
}

/** Whether `line` is a client command, a game command, or an ALU instruction, which opens the MONAD tab. */
function isAcceptedLine(line: string, state: WorldState): boolean {
  if (line.startsWith('/')) return /^\/[a-z]/i.test(line);
  return Boolean(parseSlashlessCommand(line, state) ?? parseGameCommands(line, state) ?? isProgramLine(line));
}
