// Components for the status row below the prompt. One is shown at a time.
import type { ReactNode } from 'react';
import { listKeyHints } from '../../common/key-table.ts';
import { renderProgressBar } from '../../common/progress-bar.ts';
import type { Progress } from '../../common/task.ts';
import { createLine, createSpan, measureWidth, truncateAtWord } from '../../common/text.ts';
import { type Command, formatSynopsis } from '../../features/command.ts';
import { APP_KEYS, PROMPT_KEYS } from '../../features/global-keys.ts';
import { KeyHints, renderKeyHint } from '../../tui/components/KeyHints.tsx';
import { Lines } from '../../tui/components/Lines.tsx';
import { BoundsContext, useRequiredContext } from '../../tui/contexts.ts';
import { HISTORY_SEARCH_KEYS, QUESTION_KEYS } from '../prompt/keys.ts';
import type { MenuState, PromptModel } from '../prompt/prompt-model.ts';

const BAR_WIDTH = 12;

export function ProgressRow({
  label,
  fraction,
  stopHint,
}: Progress & { readonly stopHint: string }): ReactNode {
  const bar = fraction === undefined ? '' : createLine(renderProgressBar(fraction, BAR_WIDTH), ' ');
  const keyHint = renderKeyHint({ ...APP_KEYS.bindings.interrupt, hint: stopHint });
  return <Lines lines={[createLine(' ', bar, label, '  ', keyHint)]} />;
}

/** The state of `prompt`, or the view's key hints if it has none to show. */
export function PromptStatusRow({ prompt }: { readonly prompt: PromptModel }): ReactNode {
  const { search, isAnswering, menu } = prompt;
  if (search) return <KeyHints prefix={search.status} hints={listKeyHints(HISTORY_SEARCH_KEYS)} />;
  if (isAnswering) return <KeyHints hints={listKeyHints(QUESTION_KEYS)} />;
  if (menu && !menu.title) return <CompletionRow {...menu} />;
  const commands = prompt.listMatchingCommands();
  return commands.length > 0 ? <CommandRow commands={commands} /> : <KeyHints />;
}

/** The options in one row, scrolled so that the selected option is visible. */
function CompletionRow({ options, selectedIndex }: MenuState): ReactNode {
  const { width } = useRequiredContext(BoundsContext);
  let firstIndex = Math.max(0, selectedIndex);
  let usedWidth = options[firstIndex].label.length + 2;
  while (firstIndex > 0 && usedWidth + options[firstIndex - 1].label.length + 2 < width)
    usedWidth += options[--firstIndex].label.length + 2;
  const spans = options.slice(firstIndex, firstIndex + width).flatMap(({ label }, offset) => {
    const index = firstIndex + offset;
    const span = createSpan(index === selectedIndex ? 'selected' : 'exit', label);
    return createLine(' ', { ...span, link: { kind: 'option', index } }, ' ');
  });
  return <Lines lines={[spans]} />;
}

/** The synopsis and summary of a single command, or the names of several. */
function CommandRow({ commands }: { readonly commands: readonly Command[] }): ReactNode {
  const { width } = useRequiredContext(BoundsContext);
  if (commands.length === 1) {
    const [command] = commands;
    const synopsis = createSpan('exit', formatSynopsis(command));
    return <Lines lines={[createLine(' ', synopsis, createSpan('dim', `  ${command.summary}`))]} />;
  }
  const prefix = createLine(renderKeyHint({ ...PROMPT_KEYS.bindings.complete, hint: 'list' }), ' ');
  const names = truncateAtWord(
    commands.map(({ name }) => `/${name}`).join('  '),
    width - measureWidth(prefix),
  );
  return <Lines lines={[createLine(prefix, createSpan('exit', names))]} />;
}
