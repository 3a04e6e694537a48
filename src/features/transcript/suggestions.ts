// A suggestion is a client command that a message quotes, such as `/undo 9`.
import type { Line, Span } from '../../common/text.ts';
import type { Transcript } from '../../game/transcript.ts';

/** Matches from the first placeholder of a synopsis: `[NAME]`, `FILE`, `…`, or an `N` that is not part of a name. */
const PLACEHOLDER_PATTERN = /(?<= )(\[|\u2026|[A-Z]{2,}\b).*|(?<=^[^A-Z]* )N\b.*/;

/** Returns the text that `span` suggests for the prompt, without placeholders. */
function parseSuggestion({ text, style, link }: Span): string | undefined {
  if (link) return link.kind === 'suggestion' ? link.text : undefined;
  return style === 'command' && /^\/[a-z]+( |$)/.test(text)
    ? text.replace(PLACEHOLDER_PATTERN, '')
    : undefined;
}

export function linkSuggestions(spans: Line): Line {
  return spans.map((span) => {
    const text = parseSuggestion(span);
    return text ? { ...span, link: { kind: 'suggestion', text } } : span;
  });
}

/**
 * Lists the suggestions in the latest message that has any, those with an argument first. Messages before the last
 * input are ignored, because a command such as `/undo 9` is valid only for the turn at which it was suggested.
 */
export function listLatestSuggestions(transcript: Transcript): string[] {
  for (let index = transcript.endIndex - 1; index >= transcript.startIndex; index--) {
    const entry = transcript.getEntry(index);
    if (entry.source === 'player') break;
    const suggestions =
      'lines' in entry ? entry.lines.flat().flatMap((span) => parseSuggestion(span) ?? []) : [];
    if (suggestions.length > 0)
      return [...new Set([...suggestions.filter((text) => / \S/.test(text)), ...suggestions])];
  }
  return [];
}
