import { describe, expect, it } from 'vitest';
import { MAX_ZOOM } from '../../../src/features/map/text/scale.ts';
import { MockWorld, renderMapSnapshot } from './worlds.ts';

const createHouseWorld = () =>
  new MockWorld({
    hall: { title: 'Hall', exits: { north: 'study', east: 'shed', up: 'attic', hatch: 'cellar' } },
    study: { title: 'Study', exits: { south: 'hall', west: 'study', north: 'safe' }, items: ['key'] },
    safe: { title: 'Safe', exits: { south: 'study' } },
    shed: { title: 'Shed', exits: { south: 'garden', east: 'well' } },
    well: { title: 'Well', exits: {} },
    garden: { title: 'Kitchen garden', description: "A stone reads '42'.", exits: { gate: 'hall' } },
    attic: { title: 'Attic', exits: { down: 'hall' } },
    cellar: { title: 'Cellar', exits: { out: 'hall' } },
  });

const createExploredHouse = () => {
  const mockWorld = createHouseWorld()
    .takeExits('up down hatch out east')
    .recordFatalMove('east')
    .takeExits('south gate north west');
  mockWorld.moveToRoom('north', 'study').roomGraph.addNote(mockWorld.state, 'locked');
  return mockWorld.takeExits('south');
};

describe('a drawn map', () => {
  it('starts as one room, with a stub of its own kind for each exit', () => {
    expect(renderMapSnapshot(createHouseWorld().mapModel)).toMatchInlineSnapshot(`
      "
           ?
      Hall │
      ?▲[@Hal]─?
           ║
           ?
      "
    `);
  });

  it('distinguishes named, vertical, one-way, looping, blocked and fatal exits', () => {
    expect(renderMapSnapshot(createExploredHouse().mapModel)).toMatchInlineSnapshot(`
      "
                       #
                       │
                  ↺─[Stu•¶] Study
                  Hall │      Shed
      Attic [Att]▼┄▲[@Hal]───→[She]─†
                       ║        ↓
              Cellar [Cel]    [42 ] Kitchen garden
                                ↓
                                …
      "
    `);
  });

  it('names rooms and exits at the largest scale', () => {
    expect(renderMapSnapshot(createExploredHouse().mapModel, MAX_ZOOM)).toMatchInlineSnapshot(`
      "
                       #
                       │
                  ╭────┴────╮
                ↺─┤ Study•¶ │
                  ╰────┬────╯
                       │
      ╭───────╮    ╭───┴───╮          ╭──────╮
      │ Attic ├▼┄┄▲┤ @Hall ├─────────→│ Shed ├─†
      ╰───────╯    ╰───╥───╯          ╰───┬──╯
                   out ║ hatch            ↓
                  ╭────╨───╮    ╭───────────────────╮
                  │ Cellar │    │ Kitchen garden 42 │
                  ╰────────╯    ╰─────────╥─────────╯
                                          ↓ gate
                                          …
      "
    `);
  });

  it('draws an arrow once the reverse exit is found to be blocked', () => {
    const mockWorld = createHouseWorld().takeExits('north');
    expect(renderMapSnapshot(mockWorld.mapModel)).not.toContain('↑');
    expect(renderMapSnapshot(mockWorld.moveToRoom('south', 'study').mapModel)).toContain('↑');
  });

  it('draws the observed destination of an exit instead of the listed one', () => {
    const mockWorld = createHouseWorld()
      .takeExits('north south')
      .moveToRoom('east', 'cellar')
      .moveToRoom('use wand', 'shed');
    expect(renderMapSnapshot(mockWorld.mapModel)).toMatchInlineSnapshot(`
      "
               ?
               │
          ?─[Stu•] Study
               │ Hall  Shed
           ?▲[Hal]…  [@She]─?
               ?        │
      Cellar [Cel]      ?
      "
    `);
  });

  it('draws diagonal exits', () => {
    const mockWorld = new MockWorld({
      a: { title: 'Moor', exits: { northeast: 'b', southwest: 'c' } },
      b: { title: 'Moor', exits: { southwest: 'a' } },
      c: { title: 'Moor', exits: {} },
    });
    expect(renderMapSnapshot(mockWorld.takeExits('northeast').mapModel)).toMatchInlineSnapshot(`
      "
                [@MoB]
            ╭───╯
        [MoA] Moor
      ?─╯
      "
    `);
  });
});
