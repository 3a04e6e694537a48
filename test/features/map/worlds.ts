import { buildMapModel } from '../../../src/features/map/model/map-model.ts';
import { buildDiagram } from '../../../src/features/map/text/diagram.ts';
import { drawDiagram } from '../../../src/features/map/text/draw.ts';
import { createScales } from '../../../src/features/map/text/scale.ts';
import { Spacing, STUB_LENGTH } from '../../../src/features/map/text/spacing.ts';
import { Machine } from '../../../src/vm/machine.ts';
import { RoomGraph } from '../../../src/world/room-graph.ts';
import { WorldState } from '../../../src/world/world-state.ts';

export interface RoomSpec {
  title: string;
  description?: string;
  /** Exit name to room key. */
  exits: Record<string, string>;
  items?: string[];
}

/** Room and item records in memory, with no program. The test specifies the actual destination of each move. */
export class MockWorld {
  readonly roomGraph = new RoomGraph();
  readonly addresses = new Map<string, number>();
  state: WorldState;

  constructor(specs: Record<string, RoomSpec>) {
    const keys = Object.keys(specs);
    for (const [index, key] of keys.entries()) this.addresses.set(key, 2 + index * 5);
    const words: number[] = [2, 2, ...Array(keys.length * 5).fill(0)];
    const appendList = (entries: number[]) => words.push(entries.length, ...entries) - entries.length - 1;
    const appendString = (characters: string) =>
      appendList([...characters].map((character) => character.charCodeAt(0)));

    const items = keys.flatMap((key) => {
      const { title, description = 'A room.', exits, items = [] } = specs[key];
      const address = this.getAddress(key);
      const names = appendList(Object.keys(exits).map(appendString));
      const destinations = appendList(Object.values(exits).map((room) => this.getAddress(room)));
      words.splice(address, 4, appendString(title), appendString(description), names, destinations);
      return items.map((name) => appendList([appendString(name), 0, address, 0]) + 1);
    });
    const itemTable = appendList(items);
    this.state = new WorldState(new Machine(words), { currentRoom: 0, itemTable });
    this.roomGraph.recordRoom(this.state);
  }

  getAddress(key: string) {
    return this.addresses.get(key) as number;
  }

  /** Takes each of the space-separated `exits` to its listed destination. */
  takeExits(exits: string) {
    for (const name of exits.split(' ')) {
      this.recordMove(name, this.state.room.exits.find((exit) => exit.name === name)?.destination as number);
    }
    return this;
  }

  /** Records `command` as a move to the room `key`, regardless of the listed destination. */
  moveToRoom(command: string, key: string) {
    return this.recordMove(command, this.getAddress(key));
  }

  recordFatalMove(command: string) {
    this.roomGraph.recordMove({ from: this.state, command, to: this.state, fatal: true });
    return this;
  }

  get mapModel() {
    return buildMapModel(this.roomGraph, this.state);
  }

  private recordMove(command: string, room: number) {
    const to = this.state.clone();
    to.machine.memory[0] = room;
    this.roomGraph.recordMove({ from: this.state, command, to, fatal: false });
    this.state = to;
    return this;
  }
}

export const toTextRows = (rows) => rows.map((spans) => spans.map(({ text }) => text).join(''));

/** Joins `rows` without their blank margins. */
export function trimMargins(rows: string[]) {
  const lines = rows.map((row) => row.trimEnd());
  const indent = Math.min(...lines.filter(Boolean).map((row) => row.search(/\S/)));
  return lines
    .map((row) => row.slice(indent))
    .join('\n')
    .replace(/^\n+|\n+$/g, '');
}

/** Returns the canvas size for `diagram`, with `margin` columns on each side for captions. */
export function computeCanvasSize(diagram, scale, margin = 0) {
  const { width, height } = new Spacing(diagram, scale).measure(STUB_LENGTH);
  return { width: width + 2 * margin, height };
}

/** Draws `nodes` at `zoom`, with a leading and a trailing newline for inline snapshots. */
export function renderMapSnapshot({ nodes }, zoom = 0) {
  const [diagram, scale] = [buildDiagram(nodes), createScales(nodes)[zoom]];
  return `\n${trimMargins(toTextRows(drawDiagram(diagram, scale, computeCanvasSize(diagram, scale, 20)).lines))}\n`;
}
