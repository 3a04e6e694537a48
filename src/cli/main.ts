// Declares subcommands and options only. Each implementation is imported lazily, to minimise start-up time.
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { exitWithError } from './output.ts';

const EXAMPLES_HELP = `
Examples:
  synacor                             play, or resume the last game
  synacor challenge.bin               play your own copy (.bin, .tgz, .zip or a directory)
  synacor solve challenge.bin         print its codes
  synacor check challenge.bin CODE    check whether a code is correct
  synacor verify -- python3 vm.py     find the bugs in your own VM
  synacor run program.bin --trace t   run any program, and log each instruction
  synacor monad input.txt --explain   solve an ALU program, and show how`;

const GAME_ARGUMENT_HELP = 'a .bin, its archive, its directory, or .asm source';

const program = new Command('synacor')
  .description(`${manifest.description}.`)
  .version(manifest.version)
  .enablePositionalOptions()
  .helpCommand(true)
  .showHelpAfterError('Try synacor --help.')
  .addHelpText('after', EXAMPLES_HELP)
  .argument('[file]', GAME_ARGUMENT_HELP)
  .option('--bundled', 'play the bundled adventure')
  .option('--plain', 'line mode, for screen readers and scripts')
  .option('--new', 'start a new game, saving the old progress to a slot')
  .option('--debug', 'start a new game, stopped at the first instruction')
  .option('--saves <dir>', 'store saves in this directory')
  .action(async (file, options) => (await import('./play.ts')).runPlayCommand(file, options));

const defineGameCommand = (name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .argument('[file]', GAME_ARGUMENT_HELP)
    .option('--bundled', 'use the bundled adventure instead of a file');

defineGameCommand('run', 'run a program directly on the VM')
  .option('--trace <file>', 'write one line for each instruction, or - for standard output')
  .option('--against <trace>', "find the first difference from your own VM's trace")
  .option('--max <count>', 'stop after this number of instructions')
  .option('--raw', 'pass input bytes to the program unchanged')
  .action(async (file, _, command) =>
    (await import('./run.ts')).runProgramCommand(file, command.optsWithGlobals()),
  );

program
  .command('verify')
  .description('test the VM that you wrote, in any language')
  .usage('[options] [--] <command...>')
  .argument('[command...]', "your VM's command; '{}' is the program's path")
  // PowerShell removes `--`, so the command's own options must be accepted without it.
  .passThroughOptions()
  .option('--at <path>', 'the fixed path from which your VM reads its program')
  .option('--timeout <seconds>', 'the timeout for each program', '5')
  .option('--game <file>', 'also play this game on your VM, and compare the codes')
  .option('--keep <dir>', 'directory for failing programs, as source and .bin')
  .option('--json', 'print JSON')
  .action(async (command, options) => (await import('./verify.ts')).runVerifyCommand(command, options));

defineGameCommand('solve', 'play to the end and print the codes')
  .option('--json', 'print JSON')
  .option('--commands', 'print a walkthrough that line mode can replay')
  .action(async (file, _, command) =>
    (await import('./solve.ts')).runSolveCommand(file, command.optsWithGlobals()),
  );

defineGameCommand('check', 'check which codes are correct for a game')
  .argument('[codes...]')
  .action(async (file, codes, _, command) =>
    (await import('./check.ts')).runCheckCommand(file, codes, command.optsWithGlobals()),
  );

program
  .command('monad')
  .description('solve an ALU program (Advent of Code 2021, day 24)')
  .argument('[file]', 'the program, or - for standard input; with none, the MONAD tab opens')
  .option('--open', 'open the program on the workbench, without spoilers')
  .option('--hint [n]', 'give hint N, or with --run report which digit can change')
  .option('--json', 'print JSON')
  .option('--no-count', 'find the largest and smallest numbers without counting')
  .option('--all', 'print every accepted number, in order')
  .option('--explain', 'show every step from the blocks to the answer')
  .option('--backward [block]', 'count the values of z that can end at 0, or list them for a block')
  .option('--trace', 'show each register after each instruction, as a formula')
  .option('--run <digits>', 'run a model number, or integers separated by commas')
  .action(async (file, options) => {
    // In `--hint input.txt`, commander parses the file path as the option's optional value.
    const optionName = ['hint', 'backward'].find(
      (name) => typeof options[name] === 'string' && !/^\d[\d-]*$/.test(options[name]),
    );
    if (file === undefined && optionName) [file, options[optionName]] = [options[optionName], true];
    await (await import('./monad.ts')).runMonadCommand(file, options, program.opts());
  });

program
  .command('asm')
  .description('assemble a program')
  .argument('<source>')
  .requiredOption('-o, --output <file>', 'the path of the image, or - for standard output')
  .action(async (source, options) => (await import('./asm.ts')).runAsmCommand(source, options));

defineGameCommand('disasm', 'print source that assembles back to the same bytes')
  .option('--booted', 'memory after start-up, when the game has decrypted itself')
  .action(async (file, _, command) =>
    (await import('./disasm.ts')).runDisasmCommand(file, command.optsWithGlobals()),
  );

defineGameCommand('decompile', 'print one routine, or all of them, as JavaScript')
  .argument('[routine]', 'an address in the routine, or its name')
  .option('--booted', 'memory after start-up, when the game has decrypted itself')
  .option('--standalone', 'print a Node script that runs the routine (address 0 by default)')
  .action(async (file, routine, _, command) =>
    (await import('./decompile.ts')).runDecompileCommand(file, routine, command.optsWithGlobals()),
  );

process.on('uncaughtException', exitWithError);
program.parseAsync().catch(exitWithError);
