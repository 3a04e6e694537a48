/** Control characters except newline, plus the Unicode line separators and bidirectional controls. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it is looking for
const CONTROL_CHARACTER_PATTERN = /[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/** Replaces the control characters in `text` so that a terminal cannot interpret them. ESC becomes `^[`. */
export function escapeControlCharacters(text: string): string {
  return text.replace(CONTROL_CHARACTER_PATTERN, (character) => {
    if (character === '\t') return '    ';
    if (character === '\r') return '';
    return character < ' ' ? `^${String.fromCharCode(character.charCodeAt(0) + 64)}` : '\ufffd';
  });
}
