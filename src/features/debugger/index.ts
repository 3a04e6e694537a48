import { parseInlineMarkup } from '../../common/text.ts';
import { createAnnotatedSourceWriter } from '../../game/annotated-source.ts';
import type { Game } from '../../game/game.ts';
import { StepInterruptedError } from '../../game/undo-history.ts';
import type { Feature, Tab } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';
import { createAnnotationCommands, createListingExport } from './annotate.ts';
import { createBreakpointCommands } from './breakpoints.ts';
import { createCallCommand } from './call-command.ts';
import { createDecompileCommand } from './decompile-command.ts';
import { createSearchCommands } from './find.ts';
import { createGdbTask, isUnambiguousGdbCommand } from './gdb/commands.ts';
import { createInspectionCommands } from './inspect-commands.ts';
import { DEBUGGER_KEYS, STEP_KEYS } from './keys.ts';
import { printSlowCheckWarning, reportPause } from './pause.ts';
import { createPrintCommands } from './print-commands.ts';
import { createReferenceCommands } from './references.ts';
import { DebugSession } from './session.ts';
import { createStepCommands, repeatLastStep } from './step-commands.ts';
import { createTraceCommand } from './trace.ts';
import { createWatchpointCommands } from './watchpoints.ts';
import { createWriteCommands } from './write-commands.ts';

export function createDebuggingFeature(
  game: Game,
  context: FeatureContext,
  adventureTab: Tab,
): Feature & { session: DebugSession } {
  const session = new DebugSession(game, context);
  const writeAnnotatedSource = createAnnotatedSourceWriter(game);
  game.formatNumber = (value) => session.radix.format(value);
  game.on('pause', (pause) => reportPause(session, pause));
  game.on('turn', () => {
    session.lastStep = undefined;
    session.reportedOutputLine = '';
  });
  game.on('slow', () => printSlowCheckWarning(session));
  return {
    group: 'Debugger',
    session,
    tab: createDebuggerTab(game, adventureTab),
    panes: ['registers'],
    commands: [
      { name: 'debug', summary: 'Go to the Debugger tab (F3)', run: () => context.showTab('debugger') },
      ...createInspectionCommands(session),
      ...createPrintCommands(session),
      createDecompileCommand(session),
      ...createSearchCommands(session),
      ...createReferenceCommands(session),
      ...createAnnotationCommands(session),
      ...createWriteCommands(session),
      ...createBreakpointCommands(session),
      ...createWatchpointCommands(session),
      ...createStepCommands(session),
      createTraceCommand(session),
      createCallCommand(session),
    ],
    exports: [createListingExport(session)],
    interceptLine(line) {
      const isDebugging =
        context.tab.id === 'debugger' || (context.tab === adventureTab && !context.frontEnd.hasScreen);
      if (!isDebugging) return undefined;
      // A blank line in piped input is not a key press, and repeats nothing.
      const task =
        line.trim() === '' && context.frontEnd.isInteractive
          ? repeatLastStep(session)
          : createGdbTask(session, line);
      if (!task) return undefined;
      // While the program can read input, a gdb command must not shadow a line of program input.
      const isAccepted =
        ['budget', 'fault'].includes(game.history.status.kind) ||
        (context.tab.id === 'debugger' && game.history.worldState && isUnambiguousGdbCommand(line));
      return isAccepted ? task : undefined;
    },
    onTaskEnd() {
      session.trackMemoryChanges();
      writeAnnotatedSource();
    },
  };
}

/** Delegates game input and the transcript to `adventureTab`. */
function createDebuggerTab({ history }: Game, adventureTab: Tab): Tab {
  return {
    id: 'debugger',
    title: 'Debugger',
    command: 'debug',
    keyTables: [DEBUGGER_KEYS, STEP_KEYS],
    placeholder: '/break, /watch, /disasm, or a line for the game',
    get transcript() {
      return adventureTab.transcript;
    },
    handleLine: (line) => adventureTab.handleLine(line),
    isCompoundLine: adventureTab.isCompoundLine?.bind(adventureTab),
    complete: adventureTab.complete?.bind(adventureTab),
    onInterrupt(interruption) {
      if (!(interruption instanceof StepInterruptedError)) return undefined;
      // Redo the interrupted turn, so that the user can inspect the state in which it stopped.
      history.redo(1);
      return [parseInlineMarkup('Stopped here. `/continue` resumes, and `/undo` reverts the turn.')];
    },
  };
}
