import { completePath, parsePathArgument } from '../../storage/files.ts';
import { type Command, resolveCommandResult } from '../command.ts';
import type { Feature } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';
import { createArcadeCommands } from './arcade/commands.ts';
import { readProgram } from './loading/program-file.ts';
import { MonadTab } from './tab.ts';
import { createWorkbenchCommands } from './workbench/commands.ts';

export function createMonadFeature(context: FeatureContext): Feature & { readonly tab: MonadTab } {
  const tab = new MonadTab(context);
  return {
    group: 'MONAD',
    tab,
    commands: [createMonadCommand(tab), ...createArcadeCommands(tab), ...createWorkbenchCommands(tab)],
    interceptLine: (line) => (tab.acceptProgramLine(line) ? resolveCommandResult(undefined) : undefined),
    onTaskEnd() {
      tab.persistWorkbench();
      tab.pauseUnlessShown();
    },
    onBatchEnd: () => (tab.incomingProgram.hasChanged ? () => tab.openIncomingProgram() : undefined),
    onTabChange: () => tab.pauseUnlessShown(),
    onQuit: () => tab.pauseUnlessShown(),
  };
}

function createMonadCommand(tab: MonadTab): Command {
  return {
    name: 'monad',
    usage: '[FILE]',
    summary: 'Go to the MONAD tab (F2), or open an ALU program',
    details: [
      'With no program open, the tab is an arcade: crack the lock.',
      'A program opens on the workbench. You can also paste one, in any tab.',
    ],
    complete: (prefix) => completePath(prefix),
    run(argument) {
      const path = parsePathArgument(argument);
      return tab.show(path === '' ? undefined : { path, program: readProgram(path) });
    },
  };
}
