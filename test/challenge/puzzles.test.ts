import { describe, expect, it } from 'vitest';
import { buildAdventure } from '../../challenge/build.ts';
import { findCodes } from '../../src/world/format.ts';
import { NULL_LOCATION } from '../../src/world/records.ts';
import type { WorldState } from '../../src/world/world-state.ts';
import { AdventureDriver } from './adventure-driver.ts';

const adventure = buildAdventure();
const { answers, getAddress } = adventure;
const builds = [adventure, buildAdventure(2)];

describe('the turnstile', () => {
  const createDriverInHall = (build = adventure) =>
    new AdventureDriver(build).playUntil(`use ${build.answers.coins[0]}`);
  const toUseCommands = (coins: readonly string[]) => coins.map((coin) => `use ${coin}`);

  it('blocks the exit until the coin equation is solved', () => {
    const driver = createDriverInHall();
    expect(driver.sendCommands('north')).toContain('has not been paid');
    expect(driver.roomTitle).toBe('Toll Hall');
  });

  it('returns the coins after a wrong order, then accepts the correct order', () => {
    const driver = createDriverInHall();
    const initialDescriptions = driver.state.room.descriptions;
    driver.sendCommands(...toUseCommands(answers.coins.toReversed()));
    expect(driver.roomItemNames.toSorted()).toEqual(answers.coins.toSorted());
    expect(driver.state.room.descriptions).toEqual(initialDescriptions);
    driver.sendCommands(
      ...answers.coins.map((coin) => `take ${coin}`),
      ...toUseCommands(answers.coins),
      'north',
    );
    expect(driver.roomTitle).toBe('Departures');
  });

  it.each(builds)('accepts exactly one coin order, which satisfies the equation (%#)', (build) => {
    const findSolvedStates = (state: WorldState, coins: string[]): WorldState[] => {
      if (coins.length === 0) return state.roomItems.length === 0 ? [state] : [];
      return coins.flatMap((coin, index) =>
        findSolvedStates(state.simulateCommand(`use ${coin}`).state, coins.toSpliced(index, 1)),
      );
    };
    const solvedStates = findSolvedStates(createDriverInHall(build).state, [...build.answers.coins]);
    expect(solvedStates).toHaveLength(1);
    const [leftSide, rightSide] = solvedStates[0].room.descriptions[0].split('\n').at(-1).split(' = ');
    expect(new Function(`return ${leftSide.replaceAll('^', '**')}`)()).toBe(Number(rightSide));
  });

  it.each(builds)('has coins whose descriptions state exactly one value (%#)', (build) => {
    const VALUE_PATTERNS = ['two', 'three|triangle', 'four|square', 'five|pentagon', 'six|hexagon'];
    VALUE_PATTERNS.push('seven|heptagon', 'eight|octagon', 'nine|nonagon');
    const driver = createDriverInHall(build);
    for (const coin of build.answers.coins) {
      const text = driver.sendCommands(`look ${coin}`);
      const values = VALUE_PATTERNS.flatMap((words, index) =>
        new RegExp(words).test(text) ? index + 2 : [],
      );
      expect(driver.sendCommands(`use ${coin}`)).toContain(`shows ${values}.`);
    }
  });
});

describe('the teleporter', () => {
  const createDriverAtEnquiries = () => {
    const driver = new AdventureDriver(adventure);
    driver.sendCommands(...adventure.walkthrough.beforeTuning);
    return driver;
  };

  it('has its check parameters stated in the manual', () => {
    const { a, b, expected } = answers.teleporter;
    expect(createDriverAtEnquiries().sendCommands('east', 'look manual')).toContain(
      `f(${a}, ${b}) is ${expected},`,
    );
  });

  it.each([1, answers.teleporter.r7])('exceeds the instruction budget in its check with r7 = %i', (r7) => {
    const { machine } = createDriverAtEnquiries().state;
    machine.registers[7] = r7;
    machine.feed('use teleporter\n');
    expect(machine.run(3e6).kind).toBe('budget');
  });

  it('evaluates the recurrence and rejects an unexpected result', () => {
    const driver = createDriverAtEnquiries();
    const { machine } = driver.state;
    const callAddress = machine.memory.findIndex(
      (word, address) => word === 17 && machine.memory[address + 1] === getAddress('check'),
    );
    machine.memory[callAddress - 4] = 3;
    machine.memory[callAddress - 1] = 2;
    machine.registers[7] = 1;
    expect(driver.sendCommands('use teleporter')).toContain('NO SUCH PLACE');
    // With r7 = 1 the recurrence is the Ackermann function, and A(3, 2) = 29.
    driver.state.machine.memory[callAddress + 5] = 29;
    expect(driver.sendCommands('use teleporter')).toContain('== Moon Beach ==');
  });

  it('is consumed and prints an invalid code if r7 is wrong', () => {
    const driver = createDriverAtEnquiries();
    driver.patchTeleporter(answers.teleporter.r7 + 1);
    const printedCodes = findCodes(driver.sendCommands('use teleporter'));
    expect(printedCodes).toHaveLength(1);
    expect(adventure.codes).not.toContain(printedCodes[0]);
    expect(driver.inventoryNames).not.toContain('teleporter');
  });
});

describe('the orb', () => {
  const createDriverWithOrb = (build = adventure) => {
    const driver = new AdventureDriver(build).playUntil('take orb');
    driver.sendCommands('take orb');
    return driver;
  };
  const getOrbLocation = ({ items }: WorldState) => items.find(({ name }) => name === 'orb').location;
  const writeWord = (driver: AdventureDriver, label: string, value: number) => {
    driver.state.machine.memory[getAddress(label)] = value;
  };

  it.each(builds)('opens the door for exactly one path (%#)', (build) => {
    const findPaths = (state: WorldState, path: string[]): string[][] => {
      if (getOrbLocation(state) === NULL_LOCATION) return [path];
      const [x, y] = [computeDisplacement(path, 'east', 'west'), computeDisplacement(path, 'north', 'south')];
      if (getOrbLocation(state) !== 0 || y < 0 || path.length + 6 - x - y > build.answers.orb.length)
        return [];
      return state.room.exits.flatMap(({ name }) =>
        findPaths(state.simulateCommand(name).state, [...path, name]),
      );
    };
    const computeDisplacement = (path: string[], positiveExit: string, negativeExit: string) =>
      path.filter((exit) => exit === positiveExit).length -
      path.filter((exit) => exit === negativeExit).length;
    expect(findPaths(createDriverWithOrb(build).state, [])).toEqual([build.answers.orb]);
  });

  it('is reset when the player returns to the cradle', () => {
    const driver = createDriverWithOrb();
    driver.sendCommands('north', 'east', 'south', 'west');
    expect(driver.roomItemNames).toEqual(['orb']);
    const output = driver.sendCommands('take orb', ...answers.orb, 'door', 'take mirror', 'use mirror');
    expect(findCodes(output)).toEqual(
      findCodes(new AdventureDriver(adventure).playUntil('use mirror').sendCommands('use mirror')),
    );
  });

  it.each([
    ['-', 1, 'less than nothing'],
    ['+', 32767, 'heavier than'],
    ['*', 16384, 'heavier than'],
  ])('is reset when %s takes its weight out of range', (sign, weight, expected) => {
    const driver = createDriverWithOrb();
    driver.sendCommands('north');
    writeWord(driver, 'sign', sign.charCodeAt(0));
    writeWord(driver, 'weight', weight);
    expect(driver.sendCommands('north')).toContain(expected);
    expect(getOrbLocation(driver.state)).toBe(getAddress('room.tile_0_0'));
  });

  it('is reset one step over the limit, and the door stays closed', () => {
    const driver = createDriverWithOrb();
    writeWord(driver, 'steps', 1);
    expect(driver.sendCommands(...answers.orb, 'door')).toMatch(/too many steps[\s\S]+no use pushing/);
    expect(driver.roomTitle).toBe('Winding Room Door');
  });

  it('is removed permanently once the door is open', () => {
    const driver = createDriverWithOrb();
    driver.sendCommands(...answers.orb, 'west', 'west', 'west', 'south', 'south', 'south');
    expect([driver.roomTitle, getOrbLocation(driver.state)]).toEqual(['The Cradle', NULL_LOCATION]);
  });
});
