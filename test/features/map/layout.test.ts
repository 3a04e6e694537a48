import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildMapModel } from '../../../src/features/map/model/map-model.ts';
import { RoomGraph } from '../../../src/world/room-graph.ts';
import { getIterationCount } from '../../support/iteration-count.ts';
import { expectAccurateMap } from './map-assertions.ts';
import { applyMove, walkArbitrary, worldArbitrary } from './random-worlds.ts';
import { MockWorld, renderMapSnapshot } from './worlds.ts';

describe('on random walks through random worlds', () => {
  it('no room is clipped, every line is a valid connection, and the pane contains every neighbour', () => {
    fc.assert(
      fc.property(worldArbitrary, walkArbitrary, (world, walk) => {
        const mockWorld = new MockWorld(world);
        for (const move of walk) applyMove(mockWorld, move);
        expectAccurateMap(mockWorld.mapModel, mockWorld.state);
      }),
      { numRuns: getIterationCount(60, 3000) },
    );
  });

  it('room squares are stable, including after saving and loading', () => {
    fc.assert(
      fc.property(worldArbitrary, walkArbitrary, (world, walk) => {
        const mockWorld = new MockWorld(world);
        let squares = [];
        for (const move of walk) {
          applyMove(mockWorld, move);
          const currentSquares = mockWorld.mapModel.nodes.map(({ square }) => square);
          expect(currentSquares.slice(0, squares.length)).toEqual(squares);
          squares = currentSquares;
        }
        const loadedGraph = new RoomGraph(JSON.parse(JSON.stringify(mockWorld.roomGraph)));
        expect(renderMapSnapshot(buildMapModel(loadedGraph, mockWorld.state))).toBe(
          renderMapSnapshot(mockWorld.mapModel),
        );
      }),
      { numRuns: getIterationCount(15, 300) },
    );
  });
});
