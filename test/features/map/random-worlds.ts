import fc from 'fast-check';
import type { MockWorld, RoomSpec } from './worlds.ts';

const EXIT_PAIRS = [
  ['north', 'south'],
  ['south', 'north'],
  ['east', 'west'],
  ['west', 'east'],
  ['up', 'down'],
  ['northeast', 'southwest'],
  ['southeast', 'northwest'],
  ['door', 'out'],
  ['ladder', 'north'],
];

const ROOM_COUNT = 12;
const roomArbitrary = fc.nat(ROOM_COUNT - 1);

/** Generates worlds whose exits have no geometric consistency. */
export const worldArbitrary = fc
  .array(fc.tuple(roomArbitrary, fc.constantFrom(...EXIT_PAIRS), roomArbitrary, fc.boolean()), {
    minLength: 8,
    maxLength: 40,
    size: 'max',
  })
  .map((links) => {
    const specs: RoomSpec[] = Array.from({ length: ROOM_COUNT }, () => ({ title: 'Cave', exits: {} }));
    for (const [from, [forwardExit, reverseExit], to, isTwoWay] of links) {
      specs[from].exits[forwardExit] ??= `${to}`;
      if (isTwoWay) specs[to].exits[reverseExit] ??= `${from}`;
    }
    return { ...specs } as unknown as Record<string, RoomSpec>;
  });

export const walkArbitrary = fc.array(fc.tuple(fc.nat(), fc.nat(19), roomArbitrary), {
  maxLength: 60,
  size: 'max',
});

/**
 * Applies one random move. `moveKind` 0 teleports, 1 redirects the exit, 2 is fatal, and other values take the exit.
 */
export function applyMove(mockWorld: MockWorld, [exitIndex, moveKind, room]: [number, number, number]) {
  const { exits } = mockWorld.state.room;
  const name = exits[exitIndex % exits.length]?.name;
  if (!name || moveKind === 0) mockWorld.moveToRoom('use wand', `${room}`);
  else if (moveKind === 1) mockWorld.moveToRoom(name, `${room}`);
  else if (moveKind === 2) mockWorld.recordFatalMove(name);
  else mockWorld.takeExits(name);
}
