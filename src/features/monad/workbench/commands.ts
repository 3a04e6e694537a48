import type { Task } from '../../../common/task.ts';
import type { Line } from '../../../common/text.ts';
import { UserError } from '../../../common/user-error.ts';
import { type Command, parseCount, splitFirstWord } from '../../command.ts';
import { LEVELS } from '../arcade/rules/levels.ts';
import { generateLock } from '../arcade/rules/lock.ts';
import { IncrementalAnswer, renderPairingDiagram } from '../describe/answer.ts';
import { renderBackwardAnalysis, renderViableValues } from '../describe/backward-lines.ts';
import { parseBlockRange } from '../describe/blocks.ts';
import { renderExplanation } from '../describe/explanation.ts';
import { renderRunResult, runWithInputText } from '../describe/run.ts';
import { renderTrace } from '../describe/trace-lines.ts';
import type { MonadTab } from '../tab.ts';
import { runBlocks } from './run-blocks.ts';
import { Workbench } from './workbench.ts';

/** The arcade never generates this seed, so the sample reveals no arcade answer. */
const SAMPLE_SEED = 0;
/** Maximum number of value ranges written to the transcript. `--backward` prints all of them. */
const MAX_LISTED_RANGES = 2000;

function requireWorkbench({ activity }: MonadTab): Workbench {
  if (activity instanceof Workbench) return activity;
  throw new UserError('This command is only available in the `/workbench`. In the arcade, try `/hint`.');
}

export function createWorkbenchCommands(tab: MonadTab): Command[] {
  return [
    {
      name: 'workbench',
      summary: 'Go back to your program, or to a sample MONAD',
      run() {
        const openingLines = tab.workbench
          ? []
          : tab.openProgram('sample MONAD', {
              program: generateLock(LEVELS[LEVELS.length - 1], SAMPLE_SEED).program,
              warnings: [],
            });
        tab.isWorkbenchActive = true;
        tab.context.showTab('monad');
        return tab.prependDiagram(openingLines);
      },
    },
    {
      name: 'hint',
      requiredMode: 'workbench',
      usage: '[N]',
      summary: 'Give the next hint (?), or go back or on to hint N',
      details: [
        'Each hint adds one idea, and the workbench then shows it. `/hint 0` hides them all again.',
        'After you enter a number, the hint says why it is rejected, or which digit can move.',
      ],
      *run(argument) {
        const workbench = requireWorkbench(tab);
        if (argument === '') return yield* workbench.showNextHint();
        if (argument !== '0') return yield* workbench.showHint(workbench.hints.parseNumber(argument));
        workbench.shownHintCount = 0;
        return tab.prependDiagram();
      },
    },
    {
      name: 'solve',
      requiredMode: 'workbench',
      summary: 'Show the largest and smallest numbers and the count',
      *run() {
        const workbench = requireWorkbench(tab);
        const answer = new IncrementalAnswer();
        const solution = yield* workbench.revealAll({
          onExtremes: (extremes) => tab.context.printLines(answer.renderExtremes(extremes)),
        });
        if ('largest' in solution && solution.largest) workbench.dials.applyInput(solution.largest);
        const diagram = solution.kind === 'solved' ? renderPairingDiagram(solution) : [];
        // The diagram must not separate rows that are already printed from the rest.
        if (answer.hasRenderedRows) return [...answer.renderRemainder(solution), ...diagram];
        return [...diagram, ...answer.renderRemainder(solution)];
      },
    },
    {
      name: 'explain',
      requiredMode: 'workbench',
      summary: 'Show every step from the listing to the answer',
      *run() {
        const workbench = requireWorkbench(tab);
        return yield* renderExplanation(workbench.structure, yield* workbench.revealAll());
      },
    },
    {
      name: 'backward',
      requiredMode: 'workbench',
      usage: '[BLOCK]',
      summary: 'Count the values of z that can still end at 0',
      details: ['With a block, it lists the values on entry to that block.'],
      run(argument) {
        const { program, structure } = requireWorkbench(tab);
        if (argument === '') return renderBackwardAnalysis(program);
        return renderViableValues(
          program,
          parseBlockRange(argument, structure.blocks.length)[0],
          MAX_LISTED_RANGES,
        );
      },
    },
    {
      name: 'trace',
      requiredMode: 'workbench',
      usage: '[BLOCKS]',
      summary: 'Show each register as a formula, line by line',
      details: [
        'BLOCKS is a number or a range, such as `3-5`. Without it, the whole program is traced.',
        'It reveals the equations between the digits.',
      ],
      *run(argument) {
        const workbench = requireWorkbench(tab);
        const blocks = argument === '' ? [] : parseBlockRange(argument, workbench.structure.blocks.length);
        return yield* renderTrace(workbench.structure, yield* workbench.solve(), ...blocks);
      },
    },
    {
      name: 'step',
      requiredMode: 'workbench',
      usage: '[N]',
      summary: 'Run the next N instructions of the ALU',
      run: (argument) => requireWorkbench(tab).step(parseCount(argument)),
    },
    {
      name: 'back',
      requiredMode: 'workbench',
      usage: '[N]',
      summary: 'Step the ALU back N instructions',
      run: (argument) => requireWorkbench(tab).step(-parseCount(argument)),
    },
    {
      name: 'run',
      requiredMode: 'workbench',
      usage: 'NUMBER | BLOCKS [Z]',
      summary: 'Run a model number, or some blocks from a chosen z',
      details: [
        '`/run 3-5 1234` starts block 3 with z = 1234 and the other registers at 0, and uses the dials.',
        '`/run 14 6..14` runs block 14 on each of those values of z, and each digit.',
        'With commas, as in `/run 3,-9`, it runs the whole program on any integers.',
      ],
      run(argument) {
        const workbench = requireWorkbench(tab);
        const { length } = workbench.structure.blocks;
        const isNumber =
          /^\d+$/.test(argument) && argument.length >= Math.min(length, `${length}`.length + 1);
        if (isNumber || argument.includes(',')) return runWholeProgram(workbench, argument);
        const [blocks, z] = splitFirstWord(argument);
        return runBlocks(workbench, ...parseBlockRange(blocks, length), z.replace(/^z\s*=\s*/i, ''));
      },
    },
  ];
}

function* runWholeProgram(workbench: Workbench, inputs: string): Task<Line[]> {
  const runResult = runWithInputText(workbench.program, inputs);
  const lines = renderRunResult(workbench.program, runResult);
  if (!runResult.digits) return lines;
  workbench.dials.applyInput(runResult.digits.join(''));
  return [...lines, ...(yield* workbench.checkDials())];
}
