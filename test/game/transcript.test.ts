import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Transcript } from '../../src/game/transcript.ts';

function createTranscript(lengths: readonly number[]) {
  const transcript = new Transcript();
  for (const length of lengths) transcript.add({ source: 'game', text: 'a'.repeat(length) });
  return transcript;
}

it('is the same after truncation as if the removed entries had never been added', () => {
  const lengths = fc.array(fc.nat(40_000));
  fc.assert(
    fc.property(lengths, lengths, (keptLengths, removedLengths) => {
      const transcript = createTranscript([...keptLengths, ...removedLengths]);
      transcript.truncate(keptLengths.length);
      expect(transcript).toEqual(createTranscript(keptLengths));
    }),
  );
});
