import { stripVTControlCharacters } from 'node:util';
import { noop } from 'es-toolkit';
import { Box, Text, Transform } from 'ink';
import TextInput from 'ink-text-input';
import type { ReactNode } from 'react';
import { escapeControlCharacters } from '../../common/escape.ts';
import { measureTextWidth, splitGraphemes, truncateText } from '../../common/text.ts';
import { BoundsContext, useRequiredContext } from '../../tui/contexts.ts';

const PROMPT_PREFIX = ' > ';

interface InputLine {
  readonly text: string;
  /** Index into `text`. */
  readonly cursor: number;
}

/** The input line. `ink-text-input` only draws it: readline edits it, and the terminal draws the cursor. */
export function Prompt({
  text,
  cursor,
  placeholder,
}: InputLine & { readonly placeholder: string }): ReactNode {
  const { width } = useRequiredContext(BoundsContext);
  // The placeholder of ink-text-input is bright black, which some themes hide and NO_COLOR removes, so it is restyled.
  return (
    <Box height={1}>
      <Text bold color="cyan">
        {PROMPT_PREFIX.slice(0, width)}
      </Text>
      {width > PROMPT_PREFIX.length && (
        <Text dimColor={text === ''}>
          <Transform transform={stripVTControlCharacters}>
            <TextInput
              value={computeVisibleInput({ text, cursor }, width).text}
              placeholder={truncateText(placeholder, width - PROMPT_PREFIX.length)}
              focus={false}
              onChange={noop}
            />
          </Transform>
        </Text>
      )}
    </Box>
  );
}

/** Scrolls the input line horizontally so that the cursor is within `width`. */
export function computeVisibleInput(
  { text, cursor }: InputLine,
  width: number,
): { text: string; cursorColumn: number } {
  const inputWidth = Math.max(0, width - PROMPT_PREFIX.length);
  const graphemes = splitGraphemes(escapeControlCharacters(text.slice(0, cursor)));
  let textBeforeCursor = '';
  for (const grapheme of graphemes.reverse()) {
    if (measureTextWidth(grapheme + textBeforeCursor) >= inputWidth) break;
    textBeforeCursor = grapheme + textBeforeCursor;
  }
  return {
    text: truncateText(textBeforeCursor + escapeControlCharacters(text.slice(cursor)), inputWidth),
    cursorColumn: PROMPT_PREFIX.length + measureTextWidth(textBeforeCursor),
  };
}
