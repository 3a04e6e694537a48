// Streaming text input, for pipes and for files too large to load into memory.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';

/** Far above any valid line length. Bounds memory use on input with no line breaks. */
const MAX_LINE_BYTES = 2 ** 22;
const BYTE_ORDER_MARKS = ['\xef\xbb\xbf', '\xff\xfe', '\xfe\xff'];

/**
 * Normalises line endings in `chunks`: CRLF and CR become LF, and a missing final newline is added. Text with a
 * byte-order mark is transcoded to UTF-8 without one. Other bytes are unchanged.
 */
export async function* normalizeLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let lastCharacter = '\n';
  for await (const chunk of transcodeByByteOrderMark(chunks)) {
    const text = chunk.toString('latin1');
    // A CRLF may be split between two chunks.
    const remainingText = lastCharacter === '\r' ? text.replace(/^\n/, '') : text;
    lastCharacter = text.at(-1) ?? lastCharacter;
    yield Buffer.from(remainingText.replace(/\r\n?/g, '\n'), 'latin1');
  }
  if (lastCharacter !== '\n' && lastCharacter !== '\r') yield Buffer.from('\n');
}

/**
 * Yields the lines of `chunks` in batches, and throws `lineTooLongError` if a line exceeds `MAX_LINE_BYTES`. Lines are
 * decoded as Latin-1, one character per byte, so a multi-byte character split between chunks is preserved.
 */
export async function* readLines(
  chunks: AsyncIterable<Buffer>,
  lineTooLongError: Error,
): AsyncGenerator<string[]> {
  let partialLine = '';
  for await (const chunk of normalizeLines(chunks)) {
    const lines = chunk.toString('latin1').split('\n');
    lines[0] = partialLine + lines[0];
    partialLine = lines.pop() as string;
    yield lines;
    if (partialLine.length > MAX_LINE_BYTES) throw lineTooLongError;
  }
}

async function* transcodeByByteOrderMark(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let initialBytes = Buffer.alloc(0);
  let transcodeChunk: ((chunk: Buffer) => Buffer) | undefined;
  for await (const chunk of chunks) {
    if (transcodeChunk) {
      yield transcodeChunk(chunk);
      continue;
    }
    initialBytes = Buffer.concat([initialBytes, chunk]);
    if (BYTE_ORDER_MARKS.some((byteOrderMark) => byteOrderMark.startsWith(initialBytes.toString('latin1'))))
      continue;
    const encoding = getBOMEncoding(initialBytes);
    const decoder = encoding && new TextDecoder(encoding);
    transcodeChunk = (bytes) => (decoder ? Buffer.from(decoder.decode(bytes, { stream: true })) : bytes);
    yield transcodeChunk(initialBytes);
  }
  if (!transcodeChunk && !getBOMEncoding(initialBytes)) yield initialBytes;
}
