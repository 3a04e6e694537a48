import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { runTaskSync } from '../../../../src/common/task.ts';
import { LEVELS } from '../../../../src/features/monad/arcade/rules/levels.ts';
import { generateLock } from '../../../../src/features/monad/arcade/rules/lock.ts';
import { solveProgram } from '../../../../src/features/monad/core/solver/solve.ts';
import { diffAgainstTemplate } from '../../../../src/features/monad/core/template-diff.ts';
import { parseProgramText, readProgram } from '../../../../src/features/monad/loading/program-file.ts';
import { getTemplateWarning } from '../../../../src/features/monad/loading/template-warning.ts';
import { describeShared, getSharedPath, readSharedText } from '../../../support/shared.ts';
import { FULL_MONAD, SMALL_MONAD } from '../core/programs.ts';

const readFixture = (name: string) =>
  readProgram(fileURLToPath(new URL(`../../../fixtures/alu/${name}.txt`, import.meta.url))).program;

describe('reading an ALU file', () => {
  it.each(['as-a-list', 'block-comment', 'in-a-python-string', 'in-a-template-string', 'utf-16'])(
    'parses the fixture %s',
    (name) => {
      expect(runTaskSync(solveProgram(readFixture(name)))).toMatchObject({
        largest: '69',
        smallest: '14',
        count: 6n,
      });
    },
  );

  it('reports the line number of an instruction that follows a label or marker', () => {
    expect(() => readFixture('labelled')).toThrow('line 1: "Block 1: inp w"');
    expect(() => readFixture('marked')).toThrow('line 4: "> mul w -1"');
  });

  it.each([
    ['', 'is empty'],
    ['<!DOCTYPE html><pre>inp w\nadd z w', 'is a web page'],
    ['\x15\0\0\0', 'is a Synacor game'],
  ])('rejects the non-program text %j', (text, expectedMessage) => {
    expect(() => parseProgramText('It', text)).toThrow(expectedMessage);
  });
});

describe('the MONAD template warning', () => {
  it('names the block for any missing or duplicated line', () => {
    for (const [index, instruction] of FULL_MONAD.entries()) {
      const expectedSuffix = `the usual shape, in block ${Math.floor(index / 18) + 1} (`;
      expect(getTemplateWarning(FULL_MONAD.toSpliced(index, 1))).toContain(
        `one line short of ${expectedSuffix}`,
      );
      expect(getTemplateWarning(FULL_MONAD.toSpliced(index, 0, instruction))).toContain(
        `one line longer than ${expectedSuffix}`,
      );
    }
  });

  it('reports a missing block, a duplicated block, and each of two missing lines', () => {
    expect(getTemplateWarning(FULL_MONAD.toSpliced(36, 18))).toContain("holds 13 of a MONAD's 14 blocks");
    expect(getTemplateWarning(FULL_MONAD.toSpliced(36, 0, ...FULL_MONAD.slice(18, 36)))).toContain(
      'block 3 repeats block 2',
    );
    expect(getTemplateWarning(FULL_MONAD.slice(1, -1))).toMatch(/in block 1 .* in block 14 /);
  });

  it('counts the blocks of a MONAD that is truncated at either end', () => {
    for (let blockCount = 1; blockCount < 14; blockCount++) {
      for (const program of [FULL_MONAD.slice(0, blockCount * 18), FULL_MONAD.slice(-blockCount * 18)])
        expect(getTemplateWarning(program)).toContain(`holds ${blockCount} of a MONAD's 14 blocks`);
    }
    expect(getTemplateWarning(FULL_MONAD.slice(0, 41))).toMatch(/13 lines short.*block 3.*holds 3 of/);
  });

  it('finds the possible positions of a missing block, and lists them only if there are at most five', () => {
    const { program } = generateLock(LEVELS.at(-1), 7);
    const isListed = [];
    for (let block = 0; block < 14; block++) {
      const [{ missingBlock }] = diffAgainstTemplate(program.toSpliced(block * 18, 18));
      expect(missingBlock.indices).toContain(block);
      expect(missingBlock.pops).toBe(program[block * 18 + 4].source === 26n);
      const warning = getTemplateWarning(program.toSpliced(block * 18, 18));
      expect(warning).toContain(`The missing one has "div z ${missingBlock.pops ? 26 : 1}"`);
      isListed.push(warning.includes(', and was '));
      expect(isListed.at(-1)).toBe(missingBlock.indices.length <= 5);
    }
    expect(new Set(isListed)).toEqual(new Set([true, false]));
  });

  it('is absent for a complete MONAD of any length', () => {
    for (const program of [FULL_MONAD, SMALL_MONAD, [...FULL_MONAD, ...SMALL_MONAD]]) {
      expect(getTemplateWarning(program)).toBeUndefined();
    }
  });
});

describeShared('the reference programs', () => {
  it('produce no template warning', () => {
    const paths = Object.keys(JSON.parse(readSharedText('monad/expected.json')));
    expect(paths.filter((path) => readProgram(getSharedPath(`monad/${path}`)).warnings.length > 0)).toEqual(
      [],
    );
  });
});
