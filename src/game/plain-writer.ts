import { escapeControlCharacters } from '../common/escape.ts';
import { toPlainText } from '../common/text.ts';
import type { TranscriptEntry } from './transcript.ts';

const LINE_PREFIXES = { client: '| ', problem: '! ' };

/** Formats a sequence of transcript entries as unwrapped, unstyled text, for line mode and exports. */
export class PlainTextFormatter {
  private isMidLine = false;

  formatEntry(entry: TranscriptEntry): string {
    // Game output may end without a newline (a prompt) and continue in a later entry.
    const separator = this.isMidLine && entry.source !== 'game' ? '\n' : '';
    const text = escapeControlCharacters(separator + formatUnescapedEntry(entry));
    if (text !== '') this.isMidLine = !text.endsWith('\n');
    return text;
  }
}

function formatUnescapedEntry(entry: TranscriptEntry): string {
  if (entry.source === 'game') return entry.text;
  if (entry.source === 'player') return `> ${entry.text}\n`;
  return entry.lines
    .map((spans) => `${(LINE_PREFIXES[entry.source] + toPlainText(spans)).trimEnd()}\n`)
    .join('');
}
