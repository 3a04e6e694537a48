import * as z from 'zod/mini';
import { parseSigns } from './format.ts';
import type { Exit } from './records.ts';
import type { WorldState } from './world-state.ts';

const exitSchema = z.object({
  name: z.string(),
  /** Every observed destination, the most recent last. A light source or a key can change the destination. */
  to: z.array(z.number()),
  /** True if the exit has rejected the player at least once. */
  blocked: z.optional(z.boolean()),
  fatal: z.optional(z.boolean()),
});

const roomSchema = z.object({
  address: z.number(),
  title: z.string(),
  /** The last number or operator that the description quotes. */
  sign: z.optional(z.string().check(z.regex(/^[ -~]{1,3}$/))),
  /** The exit through which the room was first reached. */
  entry: z.optional(z.object({ room: z.number(), exit: z.string() })),
  exits: z.array(exitSchema),
  /** Commands other than exits that have moved the player out of the room. */
  jumps: z.array(z.object({ command: z.string(), to: z.number() })),
  /** Names of all items ever seen in the room. */
  items: z.array(z.string()),
  notes: z.array(z.string()),
});

/** Serialised form of a room graph in a save file: the rooms in discovery order. See docs/map.md. */
export const roomGraphSchema = z.object({ rooms: z.array(roomSchema) });
export type RoomGraphData = z.infer<typeof roomGraphSchema>;
export type DiscoveredRoom = z.infer<typeof roomSchema>;
export type DiscoveredExit = z.infer<typeof exitSchema>;
type Jump = DiscoveredRoom['jumps'][number];

/** The data of one turn that `recordMove` needs. */
export interface CompletedMove {
  readonly from: WorldState;
  /** The command as the game received it. */
  readonly command: string;
  readonly to: WorldState;
  /** True if the machine halted. */
  readonly fatal: boolean;
}

/** Graph of discovered rooms and exits. Undo does not revert it. */
export class RoomGraph {
  private readonly roomsByAddress: Map<number, DiscoveredRoom>;

  constructor(data?: RoomGraphData) {
    this.roomsByAddress = new Map(data?.rooms.map((room) => [room.address, structuredClone(room)]));
  }

  /** The rooms in discovery order. */
  get rooms(): DiscoveredRoom[] {
    return [...this.roomsByAddress.values()];
  }

  /** Records the current room of `state` with its exits and items, but not how it was entered. */
  recordRoom(state: WorldState): DiscoveredRoom {
    const { room } = state;
    const discoveredRoom = this.roomsByAddress.get(room.address) ?? this.addRoom(state);
    for (const { name } of room.exits) {
      if (!discoveredRoom.exits.some((exit) => exit.name === name))
        discoveredRoom.exits.push({ name, to: [] });
    }
    for (const { name } of state.roomItems) {
      if (!discoveredRoom.items.includes(name)) discoveredRoom.items.push(name);
    }
    return discoveredRoom;
  }

  recordMove({ from, command, to, fatal }: CompletedMove): void {
    const origin = this.recordRoom(from);
    const listedExit = inferExitTaken(command, from, to);
    const exit = origin.exits.find(({ name }) => name === listedExit?.name);
    if (fatal) {
      if (exit) exit.fatal = true;
      return;
    }

    const isNew = !this.hasVisited(to.roomAddress);
    const destinationRoom = this.recordRoom(to);
    const { address } = destinationRoom;
    if (!exit) {
      if (destinationRoom !== origin) addJump(origin, { command, to: address });
    } else if (destinationRoom === origin && listedExit?.destination !== address) {
      exit.blocked = true;
    } else {
      exit.to = [...exit.to.filter((room) => room !== address), address];
      if (isNew) destinationRoom.entry = { room: origin.address, exit: exit.name };
    }
  }

  /**
   * Merges `sourceGraph` into this graph. New rooms are appended, so existing rooms keep their squares and letters. If
   * the graphs conflict on an order, this graph takes precedence.
   */
  merge(sourceGraph: RoomGraph): void {
    for (const sourceRoom of sourceGraph.toJSON().rooms) {
      const targetRoom = this.roomsByAddress.get(sourceRoom.address);
      if (targetRoom) mergeRoom(targetRoom, sourceRoom);
      else this.roomsByAddress.set(sourceRoom.address, sourceRoom);
    }
  }

  addNote(state: WorldState, text: string): void {
    this.recordRoom(state).notes.push(text);
  }

  hasVisited(room: number): boolean {
    return this.roomsByAddress.has(room);
  }

  toJSON(): RoomGraphData {
    return { rooms: structuredClone(this.rooms) };
  }

  private addRoom({ room }: WorldState): DiscoveredRoom {
    const { address, title } = room;
    const sign = parseSigns(room).findLast(({ length }) => length <= 3);
    const discoveredRoom = {
      address,
      title,
      ...(sign && { sign }),
      exits: [],
      jumps: [],
      items: [],
      notes: [],
    };
    this.roomsByAddress.set(address, discoveredRoom);
    return discoveredRoom;
  }
}

/**
 * Returns the exit that the game interpreted `command` as. A parser may accept more than the exit name, such as `slide
 * down` for `slide`, so a command that mentions an exit or moves the player is simulated and compared with each
 * candidate exit.
 */
function inferExitTaken(command: string, from: WorldState, to: WorldState): Exit | undefined {
  const namedExit = from.findExitByCommand(command);
  if (namedExit) return namedExit;

  const { exits } = from.room;
  const words = command.toLowerCase().split(' ');
  const mentionedExits = exits.filter(({ name }) =>
    name
      .toLowerCase()
      .split(' ')
      .some((word) => words.includes(word)),
  );
  const candidates = new Set(
    to.roomAddress === from.roomAddress ? mentionedExits : [...mentionedExits, ...exits],
  );
  if (candidates.size === 0) return undefined;
  const { output } = from.simulateCommand(command);
  return [...candidates].find(({ name }) => {
    const simulation = from.simulateCommand(name);
    return output !== '' && simulation.output === output && simulation.state.roomAddress === to.roomAddress;
  });
}

function addJump({ jumps }: DiscoveredRoom, jump: Jump): void {
  if (!jumps.some(({ command, to }) => command === jump.command && to === jump.to)) jumps.push(jump);
}

function mergeRoom(targetRoom: DiscoveredRoom, sourceRoom: DiscoveredRoom): void {
  for (const exit of sourceRoom.exits) {
    const existingExit = targetRoom.exits.find(({ name }) => name === exit.name);
    if (existingExit)
      Object.assign(existingExit, exit, {
        to: [...listMissingEntries(existingExit.to, exit.to), ...existingExit.to],
      });
    else targetRoom.exits.push(exit);
  }
  for (const jump of sourceRoom.jumps) addJump(targetRoom, jump);
  targetRoom.items.push(...listMissingEntries(targetRoom.items, sourceRoom.items));
  targetRoom.notes.push(...listMissingEntries(targetRoom.notes, sourceRoom.notes));
}

function listMissingEntries<Entry>(list: readonly Entry[], entries: readonly Entry[]): Entry[] {
  return [...new Set(entries)].filter((entry) => !list.includes(entry));
}
