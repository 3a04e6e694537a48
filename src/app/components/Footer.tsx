import { Box } from 'ink';
import { type ReactNode, useRef, useState } from 'react';
import { describeCopy } from '../../common/clipboard.ts';
import type { Progress } from '../../common/task.ts';
import { createLine, type Line, parseInlineMarkup } from '../../common/text.ts';
import { TEXT_SELECTION_HELP } from '../../features/settings/index.ts';
import type { ChangeStore } from '../../tui/change-store.ts';
import { Lines } from '../../tui/components/Lines.tsx';
import { useInputEvents, useLinks } from '../../tui/hooks/use-input.ts';
import { useStore } from '../../tui/hooks/use-store.ts';
import type { PromptModel } from '../prompt/prompt-model.ts';
import { Menu } from './Menu.tsx';
import { Prompt } from './Prompt.tsx';
import { ProgressRow, PromptStatusRow } from './StatusRow.tsx';

interface FooterProps {
  readonly prompt: PromptModel;
  /** Notifies subscribers when `prompt` changes, so that typing re-renders only the footer. */
  readonly promptStore: ChangeStore;
  readonly progress?: Progress;
  /** Key hint text for Esc while a task is running. */
  readonly stopHint: string;
  onCopy(text: string): void;
}

/** The prompt, with an optional menu above it and the status row below it. */
export function Footer({ prompt, promptStore, progress, stopHint, onCopy }: FooterProps): ReactNode {
  useStore(promptStore);
  // Feedback for a click or a drag, shown until the next input.
  const [notice, setNotice] = useState<Line>();
  const hasShownSelectionHelp = useRef(false);

  useInputEvents('modal', {
    onKey: (key) => prompt.interceptKey(key),
    onLink({ kind }) {
      if (kind !== 'option') prompt.endCompletion();
      return false;
    },
  });
  useInputEvents('prompt', {
    onInput({ kind }) {
      if (notice) setNotice(undefined);
      if (kind === 'false-escape') prompt.restoreClearedText();
      if (kind === 'drag' && !hasShownSelectionHelp.current) {
        hasShownSelectionHelp.current = true;
        setNotice(parseInlineMarkup(TEXT_SELECTION_HELP));
      }
    },
    onKey(key) {
      prompt.handleKey(key);
      return true;
    },
    onPaste(text) {
      prompt.handlePaste(text);
      return true;
    },
  });
  useLinks({
    option: ({ index }) => prompt.selectOption(index),
    suggestion: ({ text }) => prompt.replaceText(text),
    copy({ text }) {
      onCopy(text);
      setNotice(describeCopy(text));
    },
  });

  const { menu, editor, placeholder } = prompt;
  return (
    <Box flexDirection="column" flexShrink={0}>
      {menu?.title && <Menu {...menu} />}
      <Prompt text={editor.text} cursor={editor.cursor} placeholder={placeholder} />
      {progress && <ProgressRow {...progress} stopHint={stopHint} />}
      {!progress &&
        (notice ? <Lines lines={[createLine(' ', notice)]} /> : <PromptStatusRow prompt={prompt} />)}
    </Box>
  );
}
