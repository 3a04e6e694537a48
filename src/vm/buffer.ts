/** A growable array of 16-bit words, used for the stack, unread input and uncollected output. */
export class WordBuffer {
  words: Uint16Array;
  length: number;

  constructor(initialWords: ArrayLike<number> = []) {
    this.words = new Uint16Array(initialWords);
    this.length = initialWords.length;
  }

  push(word: number): void {
    if (this.length === this.words.length) this.reserve(this.length + 1);
    this.words[this.length++] = word;
  }

  append(words: ArrayLike<number>): void {
    this.reserve(this.length + words.length);
    this.words.set(words, this.length);
    this.length += words.length;
  }

  reserve(capacity: number): void {
    if (capacity <= this.words.length) return;
    const resizedWords = new Uint16Array(Math.max(capacity, 2 * this.words.length, 1024));
    resizedWords.set(this.words);
    this.words = resizedWords;
  }

  /** Returns a live view of the first `length` words, oldest first. */
  getView(): Uint16Array {
    return this.words.subarray(0, this.length);
  }
}
