import { expect } from 'vitest';
import type { Adventure } from '../../challenge/build.ts';
import { Machine } from '../../src/vm/machine.ts';
import { findWorldAddresses } from '../../src/world/world-addresses.ts';
import { WorldState } from '../../src/world/world-state.ts';
import { patchTeleporter } from '../support/adventure.ts';

/** Runs an adventure build directly on the VM, and reads its state through `WorldState` as the client does. */
export class AdventureDriver {
  readonly bootOutput: string;
  state: WorldState;

  constructor(readonly adventure: Adventure) {
    const machine = new Machine(adventure.image);
    expect(machine.run(1e6)).toEqual({ kind: 'input' });
    this.bootOutput = machine.takeOutput().toString();
    this.state = new WorldState(
      machine,
      findWorldAddresses(machine) ?? expect.unreachable('world addresses not found'),
    );
  }

  /** Executes `commands` and returns their concatenated output. */
  sendCommands(...commands: string[]) {
    let combinedOutput = '';
    for (const command of commands) {
      const { state, output, stop } = this.state.simulateCommand(command);
      expect(stop, command).toEqual({ kind: 'input' });
      this.state = state;
      combinedOutput += output;
    }
    return combinedOutput;
  }

  /** Executes the walkthrough from its start up to, but not including, `command`. */
  playUntil(command: string) {
    const { beforeTuning, afterTuning } = this.adventure.walkthrough;
    if (beforeTuning.includes(command))
      this.sendCommands(...beforeTuning.slice(0, beforeTuning.indexOf(command)));
    else {
      this.sendCommands(...beforeTuning);
      this.patchTeleporter();
      this.sendCommands(...afterTuning.slice(0, afterTuning.indexOf(command)));
    }
    return this;
  }

  patchTeleporter(r7?: number) {
    patchTeleporter(this.state.machine, this.adventure, r7);
  }

  get roomTitle() {
    return this.state.room.title;
  }

  get inventoryNames() {
    return this.state.inventory.map(({ name }) => name);
  }

  get roomItemNames() {
    return this.state.roomItems.map(({ name }) => name);
  }
}
