// Converts text from a user or a binary to JavaScript tokens, so that it can never be parsed as anything else.
import { parseGeneratedName } from '../analysis/names.ts';
import type { Listing } from '../listing/listing.ts';

const RESERVED_WORDS = `arguments await break case catch class const continue debugger default delete do else enum eval
  export exports extends false finally for function if implements import in instanceof interface let module new null
  package private protected public require return static super switch this throw true try typeof var void while with
  yield __dirname __filename`;

/** Variables of the generated routines, and everything that a standalone script declares. */
const GENERATED_WORDS = `pc stack registers memory load store mod input out halt invalidCode unknownJump callIndirect
  ExplicitStack Stop io runScript ADAPTERS CODE_RANGES`;

const VARIABLE_PATTERN = /^([rs]\d+([a-z]|_\d+)?|TARGETS_\d+)$/;

/** Gives each address an identifier that no other address, keyword or global has. */
export class Identifiers {
  private readonly labels = new Map<number, string>();

  constructor(private readonly listing: Listing) {
    const usedNames = new Set(`${RESERVED_WORDS} ${GENERATED_WORDS}`.split(/\s+/));
    for (const [address, label] of listing.annotations.labels?.listLabels() ?? []) {
      let name = label.replace(/[^\w$]/g, '_').replace(/^(?=\d|$)/, '_');
      const isUnavailable = (): boolean =>
        usedNames.has(name) ||
        name in globalThis ||
        VARIABLE_PATTERN.test(name) ||
        (parseGeneratedName(name) ?? address) !== address;
      while (isUnavailable()) name += '_';
      usedNames.add(name);
      this.labels.set(address, name);
    }
  }

  getRoutineName(address: number): string {
    return this.labels.get(address) ?? `fn_${address}`;
  }

  hasLabel(address: number): boolean {
    return this.labels.has(address);
  }

  /** Returns the label of `address`, or the generated name of the data at `address`. */
  getDataName(address: number): string | undefined {
    const prefix = this.listing.analysis.names.getPrefix(address);
    return (
      this.labels.get(address) ??
      (prefix && prefix !== 'fn' && prefix !== 'at' ? `${prefix}_${address}` : undefined)
    );
  }
}

/** Replaces each character that is not printable ASCII with an escape sequence. */
function escapeUnprintable(text: string, pattern = /[^ -~]/g): string {
  return text.replace(pattern, (character) => {
    const hexCode = character.charCodeAt(0).toString(16);
    return character === '\n'
      ? '\\n'
      : hexCode.length > 2
        ? `\\u${hexCode.padStart(4, '0')}`
        : `\\x${hexCode.padStart(2, '0')}`;
  });
}

export function formatStringLiteral(text: string): string {
  return `"${escapeUnprintable(text.replace(/["\\]/g, '\\$&'))}"`;
}

/** Returns a line comment. Line terminators, control characters and bidirectional controls are escaped. */
export function formatComment(text: string): string {
  return `// ${escapeUnprintable(text, /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu)}`;
}
