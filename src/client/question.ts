import { createSpan, formatTable, type Line } from '../common/text.ts';
import type { Choice } from '../features/feature-context.ts';

export interface Question {
  readonly text: string;
  readonly choices: readonly Choice[];
}

export function renderNumberedChoices({ choices }: Question): Line[] {
  return formatTable(
    choices.map(({ label, detail = '' }, index) => [createSpan('command', `${index + 1}`), label, detail]),
  );
}

/** Finds the choice that `text` selects: by full label, by number, or by a word unique to its label. */
export function findChoice({ choices }: Question, text: string): Choice | undefined {
  const answer = text.trim().toLowerCase();
  const wordMatches = choices.filter(({ label }) => label.toLowerCase().split(' ').includes(answer));
  return (
    choices.find(({ label }) => label.toLowerCase() === answer) ??
    choices[Number(answer) - 1] ??
    (wordMatches.length === 1 ? wordMatches[0] : undefined)
  );
}
