// Files store words little-endian, which is also the native byte order of every supported platform.

export function toWords(bytes: Uint8Array): Uint16Array {
  return new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1);
}

export function toBytes(words: Uint16Array): Buffer {
  return Buffer.from(words.buffer, words.byteOffset, words.byteLength);
}
