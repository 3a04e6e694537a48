import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { RoomGraph } from '../../src/world/room-graph.ts';
import { applyMove, walkArbitrary, worldArbitrary } from '../features/map/random-worlds.ts';
import { MockWorld } from '../features/map/worlds.ts';

/** Flattens `roomGraph` into one string for each recorded fact. */
const listFacts = (roomGraph: RoomGraph) =>
  roomGraph.rooms.flatMap(({ address, exits, jumps, items, notes }) =>
    [
      'was seen',
      ...exits.flatMap(({ name, to, blocked, fatal }) => [
        `has ${name}`,
        ...to.map((room) => `leads ${name} to ${room}`),
        ...(blocked ? [`blocks ${name}`] : []),
        ...(fatal ? [`kills ${name}`] : []),
      ]),
      ...jumps.map(({ command, to }) => `jumps by ${command} to ${to}`),
      ...items.map((item) => `held ${item}`),
      ...notes.map((note) => `is noted ${note}`),
    ].map((fact) => `${address} ${fact}`),
  );

function createExploredWorld(world, walk, note: string) {
  const mockWorld = new MockWorld({ ...world, 0: { ...world[0], items: [note, 'key'] } });
  mockWorld.roomGraph.addNote(mockWorld.state, 'start');
  for (const move of walk) applyMove(mockWorld, move);
  mockWorld.roomGraph.addNote(mockWorld.state, note);
  return mockWorld;
}

describe('merging two room graphs', () => {
  it('produces the union of their facts, and keeps the squares and letters of existing rooms', () => {
    fc.assert(
      fc.property(worldArbitrary, walkArbitrary, walkArbitrary, (world, targetWalk, sourceWalk) => {
        const [target, source] = [
          createExploredWorld(world, targetWalk, 'ours'),
          createExploredWorld(world, sourceWalk, 'theirs'),
        ];
        const [targetFacts, sourceFacts] = [listFacts(target.roomGraph), listFacts(source.roomGraph)];
        // The only room of an area has an empty `letter`, which later becomes A.
        const listPlacements = () =>
          target.mapModel.nodes.map(({ address, square, letter }) => [address, square, letter || 'A']);
        const initialPlacements = listPlacements();

        target.roomGraph.merge(source.roomGraph);
        expect(listFacts(target.roomGraph).sort()).toEqual(
          [...new Set([...targetFacts, ...sourceFacts])].sort(),
        );
        expect(listPlacements().slice(0, initialPlacements.length)).toEqual(initialPlacements);

        for (const move of targetWalk) applyMove(target, move);
        expect(listFacts(source.roomGraph)).toEqual(sourceFacts);
      }),
      { numRuns: 25 },
    );
  });
});
