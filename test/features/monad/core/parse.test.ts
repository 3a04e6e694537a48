import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseProgram } from '../../../../src/features/monad/core/parse.ts';
import { formatProgram, parseAluProgram, programArbitrary } from './programs.ts';

describe('parsing an ALU program', () => {
  it.each([
    '\uFEFF\tINP W \r\n\r\n\tADD Z -5 \r\n',
    'inp w\radd z -5',
    'The registers, `w x y z`, start at 0.\ninp w\nz = z << shift\nadd z -5',
    '# heading\ninp w # read\n// add z 1\nadd z -5 // less',
    '==== 1 ====\ninp w: the digit\nmod = z % 26\ninp6 = inp5 - 7\nadd z -5    z is negative',
    'op | meaning\ninp w |\n/* less */ add z -5 | z = z - 5',
    'addition comes next\npush z\npop z\ninp w\nadd z -5.',
    'let input = `inp w\nadd z -5`;',
    'const INPUT: &str = r#"inp w\nadd z -5"#;',
    'data = """inp w\nadd z -5"""\nif op == "add":',
    '[\n  "inp w",\n  "add z -5",\n]',
    "lines = ['inp w', 'add z -5']",
    '{"input": "inp w\\nadd z -5\\n"}',
    'text = "inp w\\n" +\n  "add z -5"',
    '```text\ninp w\nadd z -5\n```',
    '/* an earlier try\ninp w\nadd z 5\n*/\ninp w /* add z 1 */\nadd z -5',
    '<!--\nadd z 1\n-->\n{-\nadd z 2\n-}\n(* add z 3\n*) inp w\n; add z 4\n% add z 5\nadd z -5 (*26)',
    '// a /* starts nothing here\ninp w\nhere the div z 26 blocks pop\nadd z -5   or add z 6',
  ])('finds the instructions in %j', (text) => {
    expect(parseProgram(text)).toEqual({ kind: 'program', program: parseAluProgram('inp w, add z -5') });
  });

  it.each([
    ['add z', 'not a whole instruction'],
    ['add z # z = 3', 'not a whole instruction'],
    ['add q 1', 'not a whole instruction'],
    ['add z 1.5', 'not a whole instruction'],
    ['add z 12a', 'not a whole instruction'],
    ['add z, 1', 'not a whole instruction'],
    ['addz 1', 'not a whole instruction'],
    ['inp', 'inp takes a register'],
    ['mull z 3', 'not one of'],
    ['imp w', 'not one of'],
    ['12: add z 1', 'a number before'],
    ['Block 2: inp w', 'has something before "inp w"'],
    ['#2: inp w', 'has something before'],
    ['> mul w -1', 'has something before'],
    ['- add z 3', 'has something before'],
    ['| add z 3 | more |', 'has something before'],
    ['`mul x 0` clears x', 'has something before'],
    ['"mull z 3",', 'not one of'],
    ['"add z 1 # one\\nadd z 2"', 'a comment inside a string'],
    ['/* add z 1', 'never closed'],
    ['inp w   19: inp w', 'two instructions'],
    ['add z 1    add z 2', 'two instructions'],
    ['inp w | inp w', 'two instructions'],
    [`add z ${'9'.repeat(5001)}`, 'limit of 5000 digits'],
  ])('rejects invalid line %# and reports its line number', (text, cause) => {
    expect(parseProgram(`inp w\n\n${text}\n`)).toEqual({
      kind: 'error',
      line: 3,
      cause: expect.stringContaining(cause),
    });
  });

  it('rejects text without instructions, and a program over the instruction limit', () => {
    expect(parseProgram('Dear diary,\n')).toEqual({ kind: 'no instructions' });
    expect(parseProgram('add z 1\n'.repeat(50_001))).toMatchObject({
      line: 50_001,
      cause: expect.stringContaining('limit'),
    });
  });

  it('parses a long program with a blank line after each instruction', () => {
    expect(parseProgram('inp w\n\n'.repeat(30_000)).program).toHaveLength(30_000);
  });

  it('round-trips a formatted program with arbitrary annotations', () => {
    const annotationArbitrary = fc.constantFrom(
      '',
      ' # mul z 0',
      '\t// why',
      ' | z = 1',
      '\n',
      '\n-- x --',
      '\r',
    );
    fc.assert(
      fc.property(programArbitrary, fc.infiniteStream(annotationArbitrary), (program, annotations) => {
        const text = formatProgram(program).replace(/\n/g, () => `${annotations.next().value}\n`);
        expect(parseProgram(text)).toEqual({ kind: 'program', program });
      }),
    );
  });

  it('never ignores an instruction with a one-character typo', () => {
    const typoArbitrary = fc.tuple(fc.nat(), fc.constantFrom('', 'a', 'q', '7'), fc.constantFrom(0, 1));
    fc.assert(
      fc.property(
        fc.constantFrom('inp w', 'mul x 26', 'eql x w', 'add z -3'),
        typoArbitrary,
        (text, [offset, insertedText, deleteCount]) => {
          const index = offset % text.length;
          fc.pre(text[index] !== ' ');
          const parseResult = parseProgram(
            `add y 1\n${text.slice(0, index)}${insertedText}${text.slice(index + deleteCount)}`,
          );
          expect(parseResult.kind === 'error' || parseResult.program?.length === 2).toBe(true);
        },
      ),
      { numRuns: 1000 },
    );
  });

  it('parses or rejects an instruction after any label, punctuation or quote', () => {
    const prefixArbitrary = fc.constantFrom(
      ...'>*+•|[(:"\'`',
      '- ',
      ' ',
      '12.',
      'a) ',
      'Block 3: ',
      'data = ',
      'L1 ',
      '\u200b',
    );
    const suffixArbitrary = fc.constantFrom('', '"', '",', '`;', ' |', ')');
    fc.assert(
      fc.property(fc.array(prefixArbitrary, { maxLength: 4 }), suffixArbitrary, (prefixes, suffix) => {
        const parseResult = parseProgram(`add y 1\n${prefixes.join('')}mul z -3${suffix}\n`);
        if (parseResult.kind === 'error') expect(parseResult.line).toBe(2);
        else if (parseResult.kind === 'ambiguous')
          expect(parseResult.ranges[1]).toEqual({ first: 2, last: 2 });
        else expect(parseResult.program).toEqual(parseAluProgram('add y 1, mul z -3'));
      }),
      { numRuns: 2000 },
    );
  });

  it('returns a result for arbitrary text without throwing', () => {
    const tokenArbitrary = fc.oneof(
      fc.constantFrom('inp', 'add', 'mod', 'w', 'z', ' ', '\n', '-', '+', '0', '26', '=', '#', '/*', '*/'),
      fc.string({ unit: 'binary', maxLength: 3 }),
    );
    fc.assert(
      fc.property(fc.array(tokenArbitrary, { size: 'medium' }), (tokens) => {
        const parseResult = parseProgram(tokens.join(' '));
        if (parseResult.kind === 'program')
          expect(parseProgram(formatProgram(parseResult.program))).toEqual(parseResult);
        if (parseResult.kind === 'error') expect(parseResult.line).toBeLessThanOrEqual(tokens.length * 3);
      }),
      { numRuns: 1000 },
    );
  });
});
