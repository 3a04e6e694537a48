// Fixed strings and patterns in the output of an adventure.

import type { Room } from './records.ts';

export const GAME_PROMPT = 'What do you do?';
export const INVENTORY_HEADING = 'Your inventory:';
export const EXITS_HEADING_PATTERN = /^There (?:is 1 exit|are \d+ exits):$/;
export const TITLE_LINE_PATTERN = /^== (.+) ==$/m;
export const LIST_LINE_PATTERN = /^- (.+)$/;

export const VERBS = ['look', 'go', 'inv', 'take', 'drop', 'use', 'help'] as const;

/** Matches a code after `: ` at the end of a line, in double quotes, or alone on an indented line. */
const CODE_PATTERN = /(?<=: )[A-Za-z0-9]{12}$|(?<=")[A-Za-z0-9]{12}(?=")|(?<=^[ \t]{1,16})[A-Za-z0-9]{12}$/gm;

export function parseRoomTitle(output: string): string | undefined {
  return TITLE_LINE_PATTERN.exec(output)?.[1];
}

/**
 * Returns the numbers and operators quoted in a room's description. On the orb's grid, the last is that room's sign.
 */
export function parseSigns({ descriptions }: Room): string[] {
  return descriptions[0].match(/(?<=['"])(?:\d{1,5}|[-+*/])(?=['"])/g) ?? [];
}

/** Returns the codes in `output`, as printed. */
export function findCodes(output: string): string[] {
  return output.match(CODE_PATTERN) ?? [];
}

/** Whether the codes in `output` are mirrored. */
function isMirrored(output: string): boolean {
  return /\bmirror\b/i.test(output) && parseRoomTitle(output) === undefined;
}

const MIRRORED_LETTERS: Record<string, string> = { b: 'd', d: 'b', p: 'q', q: 'p' };

export function decodeMirroredCode(code: string): string {
  return Array.from(code, (letter) => MIRRORED_LETTERS[letter] ?? letter)
    .reverse()
    .join('');
}

/** Returns the codes in `output` in submittable form, with mirroring reversed. */
export function readCodes(output: string): { code: string; mirrored: boolean }[] {
  const areCodesMirrored = isMirrored(output);
  return findCodes(output).map((printedCode) => ({
    code: areCodesMirrored ? decodeMirroredCode(printedCode) : printedCode,
    mirrored: areCodesMirrored,
  }));
}
