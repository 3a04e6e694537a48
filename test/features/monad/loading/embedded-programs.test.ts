import { readFileSync } from 'node:fs';
import { chunk } from 'es-toolkit';
import { describe, expect, it } from 'vitest';
import { parseProgramText } from '../../../../src/features/monad/loading/program-file.ts';
import { runCli } from '../../../support/command-line.ts';
import { createScreenDriver } from '../../../support/screen-driver.ts';
import { describeShared, getSharedPath } from '../../../support/shared.ts';
import { FULL_MONAD, formatProgram, parseAluProgram, SMALL_MONAD } from '../core/programs.ts';
import { createArcadeDriver, IDLE_GAME } from '../drivers.ts';

const formatProgramLines = (program) => formatProgram(program).trim().split('\n');
const SAMPLE_LINES = formatProgramLines(parseAluProgram('inp x, mul x -1'));
const MONAD_LINES = formatProgramLines(FULL_MONAD);
const quoteLine = (line: string) => `"${line}"`;

/** Each function declares `lines` as the constant `name`. */
const LAYOUTS: Record<string, (name: string, lines: string[]) => string> = {
  'a JavaScript template': (name, lines) => `const ${name} = \`${lines.join('\n')}\`;`,
  'a trimmed template': (name, lines) => `const ${name} = \`\n  ${lines.join('\n  ')}\n\`.trim();`,
  'an escaped string': (name, lines) => `let ${name} = "${lines.join('\\n')}";`,
  'a Python string': (name, lines) => `${name} = """\\\n${lines.join('\n')}\n"""`,
  'a Python docstring': (name, lines) => `def ${name}():\n  '''\n  ${lines.join('\n  ')}\n  '''`,
  'a list': (name, lines) => `${name} = [\n  ${lines.map(quoteLine).join(',\n  ')},\n]`,
  'a one-line list': (name, lines) => `${name} = List.of(${lines.map(quoteLine).join(', ')});`,
  'a Rust raw string': (name, lines) => `const ${name}: &str = r#"${lines.join('\n')}"#;`,
  'a Rust continued string': (name, lines) => `let ${name} = "\\\n${lines.join('\n')}";`,
  'a C++ raw string': (name, lines) => `auto ${name} = R"(${lines.join('\n')})";`,
  'adjacent C strings': (name, lines) =>
    `char *${name} =\n${lines.map((line) => `  "${line}\\n"`).join('\n')};`,
  'a C macro': (name, lines) => `#define ${name} "${lines.join('\\n')}"`,
  'concatenated strings': (name, lines) =>
    `String ${name} = ${lines.map((line) => `"${line}\\n"`).join('\n  + ')};`,
  'append calls': (name, lines) =>
    `var ${name} = new Text();\n${lines.map((line) => `${name}.append("${line}");`).join('\n')}`,
  'a Java text block': (name, lines) => `String ${name} = """\n    ${lines.join('\n    ')}""";`,
  'a C# verbatim string': (name, lines) => `var ${name} = @"${lines.join('\r\n')}";`,
  'a Go raw string': (name, lines) => `${name} := \`${lines.join('\n')}\``,
  'a Ruby here-document': (name, lines) => `${name} = <<~TEXT\n  ${lines.join('\n  ')}\nTEXT`,
  'a shell here-document': (name, lines) => `cat > ${name} <<'EOF'\n${lines.join('\n')}\nEOF`,
  'a Lua long string': (name, lines) => `local ${name} = [[\n${lines.join('\n')}\n]]`,
  'a Zig string': (name, lines) => `const ${name} =\n${lines.map((line) => `  \\\\${line}`).join('\n')}\n;`,
  'a Haskell string': (name, lines) => `${name} = "${lines.join('\\n\\\n  \\')}"`,
  'a Clojure string': (name, lines) => `(def ${name} "${lines.join('\n')}")`,
  'a JSON property': (name, lines) => `"${name}": ${JSON.stringify(lines.join('\n'))},`,
  'a YAML block': (name, lines) => `${name}: |\n  ${lines.join('\n  ')}`,
  'a Markdown fence': (name, lines) => `The ${name}:\n\n\`\`\`text\n${lines.join('\n')}\n\`\`\``,
  'titled text': (name, lines) => `${name === 'real' ? 'My input' : 'Example 1'}:\n${lines.join('\n')}`,
};

const SOURCE_CODE = `mod parser;
enum Step {
    Inp(u8),
    Add(u8, i64),
    Eql { a: u8 },
    Mul,
}
let files = glob("inputs/*.txt"); let wall = '#'; let url = "https://example.com";
match op { "inp" => read(), "add" => a + b }
inp.close()
`;

describe.each(Object.entries(LAYOUTS))('a program in %s', (_, declareConstant) => {
  it('is read among source code', () => {
    const text = `${SOURCE_CODE}\n${declareConstant('real', formatProgramLines(SMALL_MONAD))}\n${SOURCE_CODE}`;
    expect(parseProgramText('It', text)).toEqual({ program: SMALL_MONAD, warnings: [] });
  });

  it('is preferred to a sample before or after it, if it is a MONAD', () => {
    const declarations = [declareConstant('sample', SAMPLE_LINES), declareConstant('real', MONAD_LINES)];
    for (const text of [declarations.join('\n'), declarations.toReversed().join('\n')])
      expect(parseProgramText('It', text)).toEqual({
        program: FULL_MONAD,
        warnings: [expect.stringMatching(/^Using the program at line.*ignoring the instructions at line/)],
      });
  });

  it('is never joined to another', () => {
    const text = `${declareConstant('sample', SAMPLE_LINES)}\n${declareConstant('real', formatProgramLines(SMALL_MONAD))}`;
    expect(() => parseProgramText('It', text)).toThrow(/contains 2 programs, at lines? [\d-]+ and line/);
  });

  it.each([0, 100, 251])('is rejected if its instruction %i is mistyped', (index) => {
    const text = `${declareConstant('sample', SAMPLE_LINES)}\n${declareConstant('real', MONAD_LINES.with(index, 'mull z 3'))}`;
    expect(() => parseProgramText('It', text)).toThrow(/^It, line \d+: /);
  });
});

describe('a text with several groups of instructions', () => {
  const blocks = chunk(MONAD_LINES, 18).map((lines) => lines.join('\n'));

  it.each([
    ['a blank line', `${SAMPLE_LINES.join('\n')}\n\n${MONAD_LINES.join('\n')}`],
    ['a comment', `${blocks.join('\n\n')}\n# the negation\n${SAMPLE_LINES.join('\n')}`],
    ['one line of JSON', JSON.stringify({ sample: SAMPLE_LINES.join('\n'), real: MONAD_LINES.join('\n') })],
    ['a list of programs', JSON.stringify([SAMPLE_LINES.join('\n'), MONAD_LINES.join('\n')], null, 2)],
    ['a list of lists', JSON.stringify([SAMPLE_LINES, MONAD_LINES])],
    ['a fence for each block', blocks.map((block) => `Next:\n\`\`\`\n${block}\n\`\`\``).join('\n')],
    ['a copy', `a = \`${MONAD_LINES.join('\n')}\`\nb = \`${MONAD_LINES.join('\n')}\``],
  ])('yields its MONAD, with %s', (_, text) => {
    expect(parseProgramText('It', text).program).toEqual(FULL_MONAD);
  });

  it('gives the line ranges of two different MONADs', () => {
    expect(() =>
      parseProgramText('It', [...MONAD_LINES, '', ...MONAD_LINES.with(5, 'add x 15')].join('\n')),
    ).toThrow('It contains 2 programs, at lines 1-252 and lines 254-505.');
  });

  it('keeps a long program with a blank line after each block, and instructions appended to a MONAD', () => {
    expect(parseProgramText('It', [...blocks, ...blocks].join('\n\n')).program).toHaveLength(504);
    expect(parseProgramText('It', `add z 0\n\n${MONAD_LINES.join('\n')}\n\nadd z 1`).program).toHaveLength(
      254,
    );
  });

  it('ignores the delimiter at which source code splits its input', () => {
    const text = `text = """${formatProgram(SMALL_MONAD)}"""\nblocks = text.split("inp w\\n")`;
    expect(parseProgramText('It', text).program).toEqual(SMALL_MONAD);
  });
});

describeShared('the reported files', () => {
  const ANSWER_PATTERN = /Largest +97997997997997.*Smallest +31131131131131/s;

  describe.each([
    [
      'sample-and-input.js',
      ANSWER_PATTERN,
      /Using the program at lines 4-255, and ignoring the instructions at/,
    ],
    ['input-beside-enum.rs', ANSWER_PATTERN, undefined],
    ['first-two-blocks.alu', /No model number is accepted/, /holds 2 of a MONAD's 14 blocks/],
  ])('%s', (name, expectedAnswer, expectedWarning) => {
    const path = getSharedPath(`cases/alu/${name}`);
    function expectResult(openingOutput: string, answer: string) {
      expect(answer).toMatch(expectedAnswer);
      if (expectedWarning) expect(openingOutput).toMatch(expectedWarning);
      else expect(openingOutput).not.toMatch(/warning/i);
    }

    it('is read from the command line', () => {
      const { status, stdout, stderr } = runCli(['monad', path]);
      expect(status).toBe(0);
      expectResult(stderr, stdout);
    });

    it('is read by /monad FILE', async () => {
      const driver = await createArcadeDriver();
      expectResult(await driver.type(`/monad ${path}`), await driver.type('/solve'));
    });

    it('is read from a paste, line by line or bracketed', async () => {
      const text = readFileSync(path, 'utf8');
      const driver = await createArcadeDriver();
      expectResult(await driver.paste(text), await driver.type('/solve'));
      const { sendKeys } = await createScreenDriver(IDLE_GAME, { width: 100, height: 40 });
      expectResult(await sendKeys(`\x1b[200~${text}\x1b[201~`), await sendKeys('/solve\r'));
    });
  });
});
