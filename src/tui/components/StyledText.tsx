import { Text, type TextProps } from 'ink';
import { memo, type ReactNode } from 'react';
import { type Line, type Style, truncateLine } from '../../common/text.ts';

/** Uses the 16-colour palette without yellow, white or dark blue, which are hard to read on a light or dark theme. */
const THEME: Record<Style, TextProps> = {
  title: { bold: true, color: 'magenta' },
  exit: { color: 'cyan' },
  item: { color: 'green' },
  code: { bold: true, underline: true, color: 'blueBright' },
  command: { bold: true, color: 'cyan' },
  strong: { bold: true },
  dim: { dimColor: true },
  good: { bold: true, color: 'green' },
  bad: { bold: true, color: 'red' },
  changed: { bold: true, color: 'magenta' },
  selected: { inverse: true },
  area1: { color: 'green' },
  area2: { color: 'magenta' },
  area3: { color: 'blueBright' },
  area4: { color: 'red' },
  area5: { color: 'cyan' },
};

interface StyledTextProps {
  readonly spans: Line;
  readonly maxWidth: number;
}

/** One row of text, with control characters escaped, truncated to `maxWidth` with an ellipsis. */
export const StyledText = memo(function StyledText({ spans, maxWidth }: StyledTextProps): ReactNode {
  const children = truncateLine(spans, maxWidth).map(({ text, style }, index) =>
    style ? (
      <Text key={index} {...THEME[style]}>
        {text}
      </Text>
    ) : (
      text
    ),
  );
  // An empty `Text` has no height.
  return <Text>{children.length > 0 ? children : ' '}</Text>;
}, hasSameAppearance);

function hasSameAppearance(previous: StyledTextProps, next: StyledTextProps): boolean {
  return (
    previous.maxWidth === next.maxWidth &&
    previous.spans.length === next.spans.length &&
    previous.spans.every(
      ({ text, style }, index) => text === next.spans[index].text && style === next.spans[index].style,
    )
  );
}
