import { findClosestWord } from '../common/spelling.ts';
import { UserError } from '../common/user-error.ts';
import type { Command } from './command.ts';
import type { Exporter, Feature, Tab } from './feature.ts';

export interface CommandGroup {
  readonly title: string;
  readonly commands: readonly Command[];
}

/**
 * Index of all features' commands, tabs, panes and exporters. Used by the prompt, `/help`, completion and
 * docs/commands.md.
 */
export class Registry {
  readonly commands: readonly Command[];
  readonly tabs: readonly Tab[];
  readonly panes: readonly string[];
  readonly exports: readonly Exporter[];

  constructor(readonly features: readonly Feature[]) {
    this.commands = features.flatMap(({ commands }) => commands);
    this.tabs = features.flatMap(({ tab }) => tab ?? []);
    this.panes = features.flatMap(({ panes }) => panes ?? []);
    this.exports = features.flatMap(({ exports }) => exports ?? []);
  }

  get groups(): CommandGroup[] {
    return [...new Set(this.features.map(({ group }) => group))].map((title) => ({
      title,
      commands: this.features.flatMap(({ group, commands }) => (group === title ? commands : [])),
    }));
  }

  /** Lists the commands available in a tab, with mode-specific commands first. */
  listAvailableCommands({ mode, modes }: Tab): Command[] {
    const tabCommands = this.commands.filter(
      ({ requiredMode }) => requiredMode && modes?.includes(requiredMode),
    );
    const isShadowed = ({ name }: Command): boolean =>
      tabCommands.some((tabCommand) => tabCommand.name === name);
    return [
      ...tabCommands.filter(({ requiredMode }) => requiredMode === mode),
      ...this.commands.filter((command) => !command.requiredMode && !isShadowed(command)),
    ];
  }

  findCommand(tab: Tab, name: string): Command | undefined {
    return this.listAvailableCommands(tab).find((command) => command.name === name.toLowerCase());
  }

  requireCommand(tab: Tab, name: string): Command {
    const command = this.findCommand(tab, name);
    if (command) return command;
    const otherModeCommand = this.commands.find(
      (candidate) => candidate.requiredMode && candidate.name === name.toLowerCase(),
    );
    if (otherModeCommand)
      throw new UserError(`That command is only available in the \`/${otherModeCommand.requiredMode}\`.`);
    const names = this.listAvailableCommands(tab).map((availableCommand) => availableCommand.name);
    const suggestion =
      findClosestWord(name.toLowerCase(), names) ?? names.find((commandName) => commandName.startsWith(name));
    throw new UserError(
      `There is no /${name}. ${suggestion ? `Did you mean \`/${suggestion}\`?` : '`/help` lists the commands.'}`,
    );
  }
}
