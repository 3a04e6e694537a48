import { useRef } from 'react';
import { PromptContext, useRequiredContext } from '../../../tui/contexts.ts';
import { useInputEvents } from '../../../tui/hooks/use-input.ts';
import { resolveCommandResult } from '../../command.ts';
import { isPastedProgram, isProgramLine, PASTE_GAP_MS } from '../loading/incoming-program.ts';
import type { MonadTab } from '../tab.ts';

/**
 * Opens an ALU program that is pasted in any tab. Without bracketed paste it arrives as key events, faster than lines
 * are executed. The tab must then switch on the first line, and spaces and digits must not trigger dial actions.
 */
export function useProgramPaste(tab: MonadTab): void {
  const { context } = tab;
  const prompt = useRequiredContext(PromptContext);
  const lastLineTime = useRef(0);
  useInputEvents('capture', {
    onPaste(text) {
      if (!isPastedProgram(text)) return false;
      context.enqueueTask(() => {
        tab.finishIncomingProgram();
        return resolveCommandResult(context.printLines(tab.openPastedProgram(text)));
      });
      return true;
    },
    onKey(key) {
      const endsLine = key.name === 'return';
      const line = prompt.text.trim();
      // A command is never part of a program, so it ends the paste.
      if (endsLine && /^\/[a-z]/i.test(line)) lastLineTime.current = 0;
      const isPasteInProgress = Date.now() - lastLineTime.current < PASTE_GAP_MS;
      if (endsLine && (isPasteInProgress || isProgramLine(line))) {
        lastLineTime.current = Date.now();
        if (context.tab !== tab) context.showTab(tab.id);
      } else if (!isPasteInProgress) return false;

      if (key.name === 'tab') prompt.insert(' ');
      else prompt.handleKey(key);
      return true;
    },
  });
}
