// Extracts the commands from the text of a script, a published walkthrough or a transcript.

import { stripVTControlCharacters } from 'node:util';
import { GAME_PROMPT } from '../../world/format.ts';
import { isClientCommand } from '../command.ts';

export interface ScriptLine {
  /** 1-based. */
  readonly lineNumber: number;
  readonly command: string;
}

const LINE_BREAK_PATTERN = /\r\n?|\n/;
const PROMPT_PREFIX_PATTERN = /^\s*>+\s*/;
/** A shell prompt, a list bullet or a list number. */
const LINE_PREFIX_PATTERN = /^(?:>+\s*|[$*+\u2022-]\s+|(?:step )?\d+[.):]\s*|\[[\dx ]+\]\s*)+/i;
/** A Markdown code fence, or a bracket around a list. */
const STRUCTURE_LINE_PATTERN = /^(?:```.*|[[\]][,;]?)$/;
/** A string literal in source code, or inline code in Markdown. */
const QUOTED_COMMAND_PATTERN = /^(["'`])(.*?)(?:\\n)?\1[,;]?$/;

/**
 * Parses `text` into commands, skipping blank lines and comments. If `isAdventure` is false, the lines are otherwise
 * unchanged, because any text may be valid input for the program.
 */
export function parseScriptLines(text: string, isAdventure: boolean): ScriptLine[] {
  const isContent = ({ command }: ScriptLine): boolean => !/^\s*(#|$)/.test(command);
  if (!isAdventure) return splitLines(text).filter(isContent);
  const lines = (parseJsonArray(text) ?? splitLines(stripVTControlCharacters(text))).filter(isContent);
  const commandLines = selectTranscriptInput(lines)
    .map((line) => ({ ...line, command: stripSlashComment(line.command.trim()) }))
    .filter(({ command }) => command !== '' && !STRUCTURE_LINE_PATTERN.test(command));
  return stripSequenceNumbers(commandLines);
}

/** Removes the prompt, list marker and quotes around a command. */
export function stripMarkup(line: ScriptLine): ScriptLine {
  return {
    ...line,
    command: line.command.replace(LINE_PREFIX_PATTERN, '').replace(QUOTED_COMMAND_PATTERN, '$2'),
  };
}

/**
 * Whether most of `lines` have markup. If not, markup is treated as literal text, so that exported commands replay
 * exactly.
 */
export function hasMarkup(lines: readonly ScriptLine[]): boolean {
  return lines.filter((line) => stripMarkup(line).command !== line.command).length > lines.length / 2;
}

function splitLines(text: string): ScriptLine[] {
  return text.split(LINE_BREAK_PATTERN).map((command, index) => ({ lineNumber: index + 1, command }));
}

/** Returns undefined unless `text` is a JSON array of strings. */
function parseJsonArray(text: string): ScriptLine[] | undefined {
  try {
    const value: unknown = JSON.parse(text);
    if (!Array.isArray(value) || value.some((element) => typeof element !== 'string')) return undefined;
  } catch {
    return undefined;
  }
  // A JSON string cannot span lines, so matching line by line gives each element's line number.
  return splitLines(text).flatMap(({ lineNumber, command: source }) =>
    (source.match(/"(?:\\.|[^"\\])*"/g) ?? [])
      .flatMap((literal): string[] => JSON.parse(literal).split(LINE_BREAK_PATTERN))
      .map((command) => ({ lineNumber, command })),
  );
}

/** If `lines` are a transcript, returns the player's input: the lines with `>`, or else those after the game's prompt. */
function selectTranscriptInput(lines: readonly ScriptLine[]): readonly ScriptLine[] {
  const isGamePrompt = (line?: ScriptLine): boolean => line?.command.trim() === GAME_PROMPT;
  if (!lines.some(isGamePrompt)) return lines;
  const promptedLines = lines.filter(({ command }) => PROMPT_PREFIX_PATTERN.test(command));
  return promptedLines.length > 0
    ? promptedLines.map((line) => ({ ...line, command: line.command.replace(PROMPT_PREFIX_PATTERN, '') }))
    : lines.filter((_, index) => isGamePrompt(lines[index - 1]));
}

/** Removes a `//` comment. Without a following space, a leading `//` is the escape for a slash. */
function stripSlashComment(command: string): string {
  return isClientCommand(command) ? command : command.replace(/^\/\/(\s.*)?$|\s\/\/.*/, '').trim();
}

/** Removes leading numbers if they are consecutive. Otherwise "2 north" is a repeat count. */
function stripSequenceNumbers(lines: ScriptLine[]): ScriptLine[] {
  const numbers = lines.flatMap(({ command }) => /^\d+(?=\s)/.exec(command)?.map(Number) ?? []);
  const consecutiveCount = numbers.filter((number, index) => number === numbers[index - 1] + 1).length;
  return consecutiveCount > 1 && consecutiveCount >= numbers.length / 2
    ? lines.map((line) => ({ ...line, command: line.command.replace(/^\d+\s+/, '') }))
    : lines;
}
