import { StringDecoder } from 'node:string_decoder';
import type { Game } from './game.ts';

/** Splits output into entries of about 4,000 characters at most, which bounds the cost of rendering one. */
const CHUNK_PATTERN = /.{1,4000}\n|.{1,4000}/gs;

/** Appends a turn's output to the transcript, buffering an incomplete line until the turn ends. */
export class TurnOutput {
  private readonly decoder = new StringDecoder();
  private pendingText: string;

  constructor(
    private readonly game: Game,
    public text: string,
  ) {
    this.pendingText = text.slice(text.lastIndexOf('\n') + 1);
  }

  add(bytes: Buffer, isLast: boolean): void {
    const decodedText = isLast ? this.decoder.end(bytes) : this.decoder.write(bytes);
    this.text += decodedText;
    this.pendingText += decodedText;
    const endIndex = isLast ? this.pendingText.length : this.pendingText.lastIndexOf('\n') + 1;
    for (const text of this.pendingText.slice(0, endIndex).match(CHUNK_PATTERN) ?? [])
      this.game.appendEntry({ source: 'game', text });
    this.pendingText = this.pendingText.slice(endIndex);
  }
}
