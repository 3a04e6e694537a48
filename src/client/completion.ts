import { formatSynopsis, splitFirstWord } from '../features/command.ts';
import type { FeatureContext } from '../features/feature-context.ts';
import { findSeparatorIndexes } from './separators.ts';

export interface Completion {
  /** The full input line after completion. */
  readonly line: string;
  readonly label: string;
  readonly detail?: string;
}

/** Lists the possible completions of the input line `text`. */
export function listCompletions({ registry, tab }: FeatureContext, text: string): Completion[] {
  const lastCommand = text.slice((findSeparatorIndexes(text).at(-1) ?? -1) + 1);
  const [word, argument] = splitFirstWord(lastCommand.trimStart());
  const isFirstWord = argument === '' && !(word && text.endsWith(' '));
  const prefix = isFirstWord ? word : argument && text.slice(text.lastIndexOf(argument));
  const precedingText = text.slice(0, text.length - prefix.length);
  const matchesPrefix = (candidate: string): boolean =>
    candidate.toLowerCase().startsWith(prefix.toLowerCase());
  const toCompletions = (candidates: readonly string[]): Completion[] =>
    [...new Set(candidates)].map((candidate) => ({
      line: precedingText + candidate,
      label: candidate.trim(),
    }));

  if (word.startsWith('/')) {
    if (!isFirstWord)
      return toCompletions(
        registry.findCommand(tab, word.slice(1))?.complete?.(prefix).filter(matchesPrefix) ?? [],
      );
    return registry
      .listAvailableCommands(tab)
      .filter(({ name }) => matchesPrefix(`/${name}`))
      .map((command) => ({
        line: `${precedingText}/${command.name}${command.usage ? ' ' : ''}`,
        label: formatSynopsis(command),
        detail: command.summary,
      }));
  }

  return toCompletions(tab.complete?.(prefix, isFirstWord ? undefined : word) ?? []);
}
