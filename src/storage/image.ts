import { decodeText, FileError } from './files.ts';
import { toWords } from './words.ts';

const MAX_IMAGE_BYTES = 65536;
const LAST_OPCODE = 21;
/** Minimum length for text detection. Shorter binary data could be valid text by chance. */
const MIN_TEXT_BYTES = 5;
const OPEN_GAME_HINT = 'Open challenge.bin, or the archive that it came in.';

/** The image fits in memory but does not start with an opcode. It can still be disassembled. */
export class UnrunnableImageError extends FileError {
  constructor(
    name: string,
    readonly image: Uint16Array,
  ) {
    super(
      `${name} is not a program: its first word, ${image[0]}, is not an opcode. It may be another VM's save. ${OPEN_GAME_HINT}`,
    );
  }
}

/**
 * Rejects `bytes` only if the length is invalid or the first word is not an opcode, so every valid program is accepted.
 */
export function readImage(name: string, bytes: Uint8Array): Uint16Array {
  const hasValidLength = bytes.length % 2 === 0 && bytes.length <= MAX_IMAGE_BYTES;
  if (hasValidLength && startsWithOpcode(bytes)) return toWords(bytes);
  const cause = diagnoseText(bytes) ?? diagnoseBinary(bytes);
  throw cause ? new FileError(`${name} ${cause}`) : new UnrunnableImageError(name, toWords(bytes));
}

export function startsWithOpcode(bytes: Uint8Array): boolean {
  return bytes[0] <= LAST_OPCODE && bytes[1] === 0;
}

function diagnoseText(bytes: Uint8Array): string | undefined {
  const textPrefix = decodeText(bytes.subarray(0, 2048));
  if (textPrefix.startsWith('synacor-save ')) return 'is a saved game. Open its game and use /load.';
  // The last character of `textPrefix` may be truncated, so a final U+FFFD is allowed.
  if (bytes.length < MIN_TEXT_BYTES || /[^\P{Cc}\s]|\uFFFD./su.test(textPrefix)) return undefined;
  if (/^\s*<(!doctype|html|\?xml)/i.test(textPrefix)) {
    return 'is a web page, not a program. Download the raw file instead of the page that shows it.';
  }
  if (/^\s*inp\s+[w-z]\b/im.test(textPrefix))
    return 'is an ALU program, not a game. Use synacor monad, or /monad.';
  return `is text, not a program. ${OPEN_GAME_HINT} Assembly source needs a name that ends in .asm.`;
}

function diagnoseBinary(bytes: Uint8Array): string | undefined {
  if (bytes.length === 0) return 'is empty. Download or build it again.';
  if (bytes.length > MAX_IMAGE_BYTES) {
    return `is too large for a program: ${bytes.length} bytes, and memory holds ${MAX_IMAGE_BYTES}. It may be a memory dump or another VM's save. ${OPEN_GAME_HINT}`;
  }
  if (bytes.length % 2 === 1) {
    const cause = startsWithOpcode(bytes)
      ? "It is either another VM's save or an incomplete copy."
      : "It does not start with an opcode either, so it is probably another VM's save.";
    return `has an odd length (${bytes.length} bytes), but a program is made of 2-byte words. ${cause} ${OPEN_GAME_HINT}`;
  }
  const isByteSwapped = startsWithOpcode(Uint8Array.of(bytes[1], bytes[0]));
  return isByteSwapped
    ? 'is byte-swapped: its words are big-endian. Swap them back (dd conv=swab), or download it again.'
    : undefined;
}
