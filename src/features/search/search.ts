import { memoize } from 'es-toolkit';
import { type Line, toPlainText } from '../../common/text.ts';
import { renderEntryLines } from '../../game/entry-lines.ts';
import type { Transcript, TranscriptEntry } from '../../game/transcript.ts';

export interface Match {
  /** Absolute index of the transcript entry. `lineIndex` is the index of the rendered line within it. */
  readonly entryIndex: number;
  readonly lineIndex: number;
  readonly spans: Line;
}

export interface Search {
  readonly text: string;
  /** Non-empty, oldest first. */
  readonly matches: readonly Match[];
  readonly index: number;
}

/** Searches `transcript` for `text` and selects the newest match. Returns undefined if there is no match. */
export function searchTranscript(transcript: Transcript, text: string): Search | undefined {
  const query = text.toLowerCase();
  // `entry.text` may contain line breaks that rendering removes, so only the first word of `query` is certain to occur
  // in the raw text.
  const [firstWord] = query.split(/[ -]/);
  const findMatchingLines = (entry: TranscriptEntry): Omit<Match, 'entryIndex'>[] =>
    renderEntryLines(entry)
      .map((spans, lineIndex) => ({ lineIndex, spans }))
      .filter(({ spans }) => toPlainText(spans).toLowerCase().includes(query));
  // A long transcript repeats the same room descriptions, so each distinct text is rendered once.
  const findInGameText = memoize((gameText: string) => findMatchingLines({ source: 'game', text: gameText }));
  const matches = transcript.getEntries().flatMap((entry, index) => {
    // Fast path: reject most entries without rendering them.
    if (
      'text' in entry &&
      (entry.text.startsWith('/search') || !entry.text.toLowerCase().includes(firstWord))
    )
      return [];
    const lines = entry.source === 'game' ? findInGameText(entry.text) : findMatchingLines(entry);
    return lines.map(({ lineIndex, spans }) => ({
      entryIndex: transcript.startIndex + index,
      lineIndex,
      spans,
    }));
  });
  return matches.length > 0 ? { text, matches, index: matches.length - 1 } : undefined;
}
