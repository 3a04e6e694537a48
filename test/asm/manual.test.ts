import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { OPCODES } from '../../src/vm/opcodes.ts';
import { runCli } from '../support/command-line.ts';
import { createTempDirectory } from '../support/temp-files.ts';

const manualText = readFileSync(new URL('../../docs/machine.md', import.meta.url), 'utf8');
const extractCodeBlock = (language: string) => manualText.split(`\`\`\`${language}\n`)[1].split('```')[0];

it('the example in docs/machine.md prints the documented output', () => {
  const home = createTempDirectory();
  writeFileSync(join(home, 'hello.asm'), extractCodeBlock('asm'));
  const transcript = extractCodeBlock('console')
    .match(/^\$ .*\n/gm)
    .map((commandLine) => commandLine + runCli(commandLine.trim().split(' ').slice(2), { home }).stdout);
  expect(transcript.join('')).toBe(extractCodeBlock('console'));
});

it('the opcode table in docs/machine.md matches OPCODES', () => {
  const rows = OPCODES.map(({ code, name, roles, effect }) => {
    const syntax = [name, ...'abc'.slice(0, roles.length)].join(' ');
    return `| ${code} | \`${syntax}\` | ${effect} |`;
  });
  expect(manualText.match(/^\| \d+ \|.*/gm)).toEqual(rows);
});
