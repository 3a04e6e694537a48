import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildAdventure } from '../../challenge/build.ts';
import { Machine } from '../../src/vm/machine.ts';
import { findCodes, VERBS } from '../../src/world/format.ts';
import type { Room } from '../../src/world/records.ts';
import { AdventureDriver } from './adventure-driver.ts';

const adventure = buildAdventure();
const createDriver = () => new AdventureDriver(adventure);

/** Returns every room reachable through exit lists from the start room and the two teleporter destinations. */
function listAllRooms() {
  const { state } = createDriver();
  const addresses = new Set(['room.quay', 'room.enquiries', 'room.beach'].map(adventure.getAddress));
  for (const address of addresses) {
    for (const { destination } of state.readRoomAt(address).exits) addresses.add(destination);
  }
  return [...addresses].map((address) => state.readRoomAt(address));
}

const { memory } = createDriver().state.machine;
const readString = (address: number) =>
  String.fromCharCode(...memory.subarray(address + 1, address + 1 + memory[address]));

const scenery = [];
for (
  let entryAddress = adventure.getAddress('scenery');
  entryAddress < adventure.getAddress('scenery_end');
  entryAddress += 3
) {
  const [room, names, text] = memory.subarray(entryAddress);
  scenery.push({ room, names: readString(names).split(', '), text: readString(text) });
}

describe('the self-test', () => {
  const bootMachine = (machine: Machine) => [machine.run(1e6).kind, machine.takeOutput().toString()];

  it('fails if r7 is already set', () => {
    const machine = new Machine(adventure.image);
    machine.registers[7] = 1;
    expect(bootMachine(machine)).toEqual(['halt', expect.stringContaining('did not start at 0')]);
  });

  it('fails on an image that is a memory dump', () => {
    const memoryDump = createDriver().state.machine.memory.subarray(0, 32768);
    expect(bootMachine(new Machine(memoryDump))).toEqual([
      'halt',
      expect.stringContaining('rmem or wmem is at fault'),
    ]);
  });
});

describe('commands', () => {
  it('prints a room in the layout that the client reads', () => {
    expect(createDriver().sendCommands('go west')).toMatch(
      /^\n\n== Harbour Office ==\n.+\n\nThings of interest here:\n- complaint\n\nThere is 1 exit:\n- east\n\nWhat do you do\?\n$/,
    );
  });

  it('takes, lists and drops an item', () => {
    const driver = createDriver();
    expect(driver.sendCommands('take tablet', 'inv')).toContain('Your inventory:\n- tablet\n');
    driver.sendCommands('east', 'drop tablet');
    expect([driver.inventoryNames, driver.roomItemNames]).toEqual([[], ['tablet']]);
  });

  it.each([
    ['', 'no form for that'],
    ['dance', 'no form for that'],
    ['orth', 'no form for that'],
    ['go south', 'No way out'],
    ['take', 'say what'],
    ['take let', 'Nothing of that name'],
    ['use tablet', 'it is not there'],
    ['  LOOK   Tablet \r', 'slate'],
    [`take ${'x'.repeat(500)}`, 'Nothing of that name'],
    ['help', 'six words'],
  ])('prints the expected response to %j', (command, expected) =>
    expect(createDriver().sendCommands(command)).toContain(expected),
  );

  it('matches an item by its last word, unless that is ambiguous', () => {
    const driver = createDriver().playUntil('take wet coin');
    expect(driver.sendCommands('take coin', 'drop coin')).toMatch(/satchel[\s\S]+More than one/);
    expect(driver.inventoryNames).toContain('wet coin');
  });

  it('moves the player when the current-room word is overwritten', () => {
    const driver = createDriver();
    driver.state.machine.memory[adventure.getAddress('here')] = adventure.getAddress('room.wreck');
    expect(driver.sendCommands('inv')).toContain('== Wreck of the Punctual ==');
  });

  it('prompts again after any input, with the stack depth unchanged', () => {
    const wordArbitrary = fc.oneof(
      fc.constantFrom(...VERBS, 'north', 'east', 'west', 'coin', 'lit lamp'),
      fc.string(),
    );
    const commandArbitrary = fc.array(wordArbitrary, { maxLength: 3 }).map((words) => words.join(' '));
    const driver = createDriver().playUntil('take wet coin');
    const stackDepth = driver.state.machine.stack.length;
    fc.assert(
      fc.property(commandArbitrary, (text) => {
        expect(driver.sendCommands(text)).toMatch(/What do you do\?\n$/);
        expect(driver.state.machine.stack.length).toBe(stackDepth);
      }),
      { numRuns: 300 },
    );
  });
});

describe('scenery', () => {
  it('is described under each of its names in its room', () => {
    const driver = createDriver().playUntil('take mirror');
    const currentRoomAddress = adventure.getAddress('here');
    expect(scenery.length).toBeGreaterThan(80);
    for (const { room, names, text } of scenery) {
      if (room) driver.state.machine.memory.fill(room, currentRoomAddress, currentRoomAddress + 2);
      for (const name of names) expect(driver.sendCommands(`look ${name}`), name).toContain(text);
    }
  });

  it.each([
    ['look cat', 'personally responsible'],
    ['look me', 'junior clerk'],
    ['look SHAREHOLDERS', 'adds nothing'],
    ['look living memory', 'adds nothing'],
    ['look the', 'adds nothing'],
    ['look share', 'Nothing of that name'],
    ['look holders', 'Nothing of that name'],
    ['look keeper', 'Nothing of that name'],
    ['take cats', 'not authorised'],
  ])('prints the expected response to %j in the market', (command, expected) =>
    expect(createDriver().sendCommands('east', command)).toContain(expected),
  );

  it('is not visible in a dark room', () => {
    const driver = createDriver().playUntil('take copper coin');
    expect(driver.sendCommands('south', 'look doormat')).toContain('WELCOME');
    expect(driver.sendCommands('north', 'drop lamp', 'south', 'look doormat')).toContain(
      'Nothing of that name',
    );
  });
});

describe('dark rooms', () => {
  const createDriverAtValves = () => {
    const driver = createDriver();
    driver.sendCommands('north', 'north', 'north', 'slide', 'down', 'north');
    return driver;
  };

  it('warn on the first move and halt the game on the second', () => {
    const driver = createDriverAtValves();
    expect(driver.sendCommands('north')).toContain('would be your last');
    const { stop, output } = driver.state.simulateCommand('north');
    expect([stop.kind, output]).toEqual(['halt', expect.stringContaining('eaten')]);
  });

  it('do not consume the oil if the player has no lamp', () => {
    const driver = createDriverAtValves();
    driver.sendCommands('down', 'west', 'south', 'west', 'north', 'north', 'take flask', 'use flask');
    expect(driver.inventoryNames).toEqual(['oil flask']);
  });

  it('are lit by a dropped lamp, so that it can be retrieved', () => {
    const driver = createDriver().playUntil('take copper coin');
    expect(driver.sendCommands('south', 'south', 'drop lamp', 'north', 'south')).toMatch(
      /dark[\s\S]+conger eel/,
    );
  });
});

describe('the world', () => {
  const rooms = listAllRooms();
  const { items } = createDriver().state;

  it('has 59 rooms', () => expect(rooms).toHaveLength(59));

  it('has a maze whose exit is reachable from every maze room', () => {
    const mazeRooms = rooms.filter(({ title }) => title === 'Pipework');
    const escapableRooms = new Set([adventure.getAddress('room.valves')]);
    const hasEscapeExit = ({ exits }: Room) =>
      exits.some(({ destination }) => escapableRooms.has(destination));
    for (const _ of mazeRooms)
      for (const room of mazeRooms.filter(hasEscapeExit)) escapableRooms.add(room.address);
    expect(escapableRooms.size).toBe(mazeRooms.length + 1);
  });

  it('has compass exits that give each room consistent, unique grid coordinates', () => {
    const DIRECTION_VECTORS = { north: [0, 1], south: [0, -1], east: [1, 0], west: [-1, 0] };
    const { state } = createDriver();
    for (const origin of rooms) {
      const coordinatesByRoom = new Map([[origin.address, [0, 0]]]);
      for (const [address, [x, y]] of coordinatesByRoom) {
        for (const { name, destination } of state.readRoomAt(address).exits) {
          if (!DIRECTION_VECTORS[name] || destination === address) continue;
          const coordinates = [x + DIRECTION_VECTORS[name][0], y + DIRECTION_VECTORS[name][1]];
          expect(coordinatesByRoom.get(destination) ?? coordinates).toEqual(coordinates);
          coordinatesByRoom.set(destination, coordinates);
        }
      }
      expect(new Set([...coordinatesByRoom.values()].map(String)).size).toBe(coordinatesByRoom.size);
    }
  });

  it('has no description that matches the code pattern or contains a placeholder character', () => {
    const itemTexts = items.map(({ address }) => readString(memory[address + 1]));
    expect(itemTexts).toContainEqual(expect.stringContaining('storm lamp'));
    const texts = [
      ...rooms.flatMap((room) => room.descriptions),
      ...itemTexts,
      ...scenery.map(({ text }) => text),
    ];
    expect(findCodes(texts.join('\n'))).toEqual([]);
    expect(texts.join('\n')).not.toMatch(/[@#|]|[^\n -~]/);
  });

  it('accepts the complaint only at the end of the game', () => {
    const driver = createDriver();
    expect(driver.sendCommands('west', 'take complaint', 'use complaint', 'east')).toContain('for practice');
    expect(driver.playUntil('use mirror').sendCommands('use complaint')).toContain('Noted');
  });
});
