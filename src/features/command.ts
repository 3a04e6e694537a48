import type { Task } from '../common/task.ts';
import type { Line } from '../common/text.ts';
import { UserError } from '../common/user-error.ts';

/** The lines that a command outputs, if any. A command fails by throwing a `UserError`. */
// biome-ignore lint/suspicious/noConfusingVoidType: a command without output returns void
export type CommandOutput = readonly Line[] | void;

/** A command's output, or a task that produces it. */
export type CommandResult = CommandOutput | Task<CommandOutput>;

export interface Command {
  /** The command name, without the slash. */
  readonly name: string;
  /** Argument syntax, such as `[NAME]`. */
  readonly usage?: string;
  /** One short line, with no full stop. */
  readonly summary: string;
  /** Additional paragraphs for `/help NAME`, in the markup of `parseInlineMarkup`. */
  readonly details?: readonly string[];
  /**
   * Restricts the command to this tab mode, where it shadows any other command of the same name. `/MODE` enters the
   * mode.
   */
  readonly requiredMode?: string;
  /** Whether the argument is free text, in which `;` is not a command separator. */
  readonly isVerbatim?: boolean;
  /** Returns argument candidates for Tab completion. The caller filters them by `prefix`. */
  complete?(prefix: string): readonly string[];
  /** `argument` is the rest of the line, trimmed. It is not empty if `usage` starts with a required part. */
  run(argument: string): CommandResult;
}

export function* resolveCommandResult(result: CommandResult): Task<CommandOutput> {
  return result && 'next' in result ? yield* result : result;
}

/** Thrown by a command whose argument is malformed. `invokeCommand` reports it with the command's declared usage. */
export class UsageError extends Error {}

/** Runs `command`, and reports a missing, unexpected or malformed `argument` as a `UserError` with its synopsis. */
export function* invokeCommand(command: Command, argument: string): Task<CommandOutput> {
  const { name, usage = '' } = command;
  try {
    if (argument === '' ? /^[^[]/.test(usage) : usage === '') throw new UsageError();
    return yield* resolveCommandResult(command.run(argument));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const detail = error.message || `\`/help ${name}\` has details.`;
    throw new UserError(`Usage: \`${formatSynopsis(command)}\`. ${detail}`);
  }
}

export function formatSynopsis({ name, usage }: Command): string {
  return usage ? `/${name} ${usage}` : `/${name}`;
}

/** Whether `text` starts with a single slash. `//` escapes a leading slash for the game. */
export function isClientCommand(text: string): boolean {
  return /^\/(?!\/)/.test(text);
}

/** Parses a command's `[N]` argument as a positive integer. Returns `defaultCount` if `argument` is empty. */
export function parseCount(argument: string, defaultCount = 1): number {
  if (argument === '') return defaultCount;
  if (!/^(\d+|0x[\da-f]+)$/i.test(argument) || Number(argument) === 0) {
    throw new UserError(`"${argument}" is not a count. Give a whole number from 1 up.`);
  }
  return Number(argument);
}

/** Splits `text` into its first word and the trimmed remainder. */
export function splitFirstWord(text: string): [first: string, rest: string] {
  const [firstWord] = text.split(/\s/, 1);
  return [firstWord, text.slice(firstWord.length).trim()];
}
