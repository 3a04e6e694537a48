// Copying through the terminal (OSC 52), which also works over SSH.
import { createLine, createSpan, type Line, parseInlineMarkup, type Style } from './text.ts';

/** Returns the sequence that copies `text`. GNU screen forwards it only inside a device control string. */
export function formatCopySequence(text: string): string {
  const sequence = `\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`;
  return process.env.STY ? `\x1bP${sequence}\x1b\\` : sequence;
}

/** Reports that `text` was sent to the clipboard. By default tmux discards it, so the message names the option. */
export function describeCopy(text: string, style: Style = 'code'): Line {
  const { TMUX, STY, TERM = '' } = process.env;
  const isTmux = TMUX || (!STY && /^(tmux|screen)/.test(TERM));
  return createLine(
    'Sent ',
    createSpan(style, text),
    parseInlineMarkup(
      isTmux
        ? ' to tmux, which copies it only with `set -g set-clipboard on`.'
        : " to the terminal's clipboard.",
    ),
  );
}
