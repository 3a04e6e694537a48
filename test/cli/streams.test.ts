import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { assembleImage } from '../support/assembly.ts';
import { runCli } from '../support/command-line.ts';
import { CLI_PATH, createEnvironment, isUnix } from '../support/environment.ts';
import { openScreen } from '../support/screen.ts';
import { createTempDirectory, createTempFile } from '../support/temp-files.ts';

const createProgramFile = (source: string) => createTempFile('program.bin', assembleImage(source));
const ECHO_SOURCE = 'loop: in r0\nout r0\njmp loop';

describe('line mode', () => {
  it('plays piped input, unwrapped and with no escape sequences', () => {
    const { stdout, status } = runCli(['--bundled'], { input: '\ufeffTake Tablet\r\n\r\ni' });
    expect(stdout).toMatch(/> inv\n+Your inventory:\n- tablet/);
    expect(stdout).toMatch(/^.{150,}$/m);
    expect([status, stdout.includes('\x1b')]).toEqual([0, false]);
  });

  it('escapes control sequences in program output', () => {
    const { stdout } = runCli([createProgramFile(ECHO_SOURCE)], {
      input: '\x1b]0;title\x07\u009b2J\n/save \x1b[2J\n/saves\n',
    });
    expect(stdout).toContain('^[]0;title^G');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  it('rejects an overlong line and continues, but aborts on input with no line break', () => {
    expect(runCli(['--bundled'], { input: `${'x'.repeat(20_000)}\nn\n` }).stdout).toMatch(
      /longer than.*Harbour Floor/s,
    );
    expect(runCli(['--bundled'], { input: Buffer.alloc(2 ** 23) }).stderr).toContain('no line break');
  });

  it('plays the last line of a long input', () => {
    const { stdout, status } = runCli([createProgramFile(ECHO_SOURCE)], {
      input: `${'x\n'.repeat(1500)}the end`,
    });
    expect([status, stdout.match(/^x$/gm).length, stdout.trim().split('\n').at(-1)]).toEqual([
      0,
      1500,
      'the end',
    ]);
  });

  it.each([
    ['UTF-16', Buffer.from('\ufeff/note café\r\nn\r\n', 'utf16le'), /^$/],
    ['big-endian UTF-16', Buffer.from('\ufeff/note café\nn', 'utf16le').swap16(), /^$/],
    ['lines that end in CR', '/note café\rn\r', /^$/],
    ['Latin-1', Buffer.from('l\n/note café\n/note thé\nn\n', 'latin1'), /^synacor: line 2 .* not UTF-8.*\n$/],
  ])('reads %s, or warns about the encoding', (_, input, warning) => {
    const { stdout, stderr } = runCli(['--bundled'], { input });
    expect(stderr).toMatch(warning);
    expect(stdout).toMatch(stderr ? /Harbour Floor/ : /café.*Harbour Floor/s);
  });

  it('warns about UTF-16 with no byte-order mark', () => {
    expect(runCli(['--bundled'], { input: Buffer.from('n\n', 'utf16le') }).stderr).toContain('not UTF-8');
  });

  it.each([
    [true, '/settings ascii on', {}],
    [true, '', { LC_ALL: 'C' }],
    [true, '', { LC_ALL: '', LC_CTYPE: '', LANG: 'de_DE.ISO-8859-1' }],
    [false, '', { LC_ALL: '', LC_CTYPE: '', LANG: '' }],
    [false, '/settings ascii off', { LC_ALL: 'C' }],
  ])('prints only ASCII (%s) after "%s" with %j', (isAscii, firstLine, env) => {
    const { stdout } = runCli(['--bundled'], { input: `${firstLine}\nn\n/map\n/codes\n/trace\n`, env });
    expect(/^[\n -~]+$/.test(stdout)).toBe(isAscii);
  });

  it.each(['pop r0', 'loop: call loop'])('exits 1 if "%s" never reaches a prompt', (source) => {
    expect(runCli([createProgramFile(source)])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('truncated'),
    });
  });

  it('interrupts a long turn on Ctrl-C, and emits no escape sequences', async () => {
    const screen = await openScreen(['--plain', createProgramFile('in r0\nout "busy\\n"\nloop: jmp loop')], {
      readyText: '>',
    });
    screen.sendKeys('go\r');
    await screen.waitForText('busy');
    screen.sendKeys('\x03');
    await screen.waitForText('undid "go"');
    screen.sendKeys(isUnix ? '\x04' : '/quit\r');
    expect(await screen.exited).toBe(0);
    // The Windows console inserts its own escape sequences into program output.
    if (isUnix) expect(screen.rawOutput).not.toContain('\x1b');
  });
});

it.each([
  ['run', () => ['run', createProgramFile("loop: out 'y'\njmp loop")]],
  ['line mode', () => ['--bundled']],
])('%s exits 0 with no error output when its stdout pipe is closed', async (_, createArgs) => {
  const child = spawn(process.execPath, [CLI_PATH, ...createArgs()], {
    env: createEnvironment(createTempDirectory()),
  });
  child.stdin.on('error', () => {}).end('look\n'.repeat(5000));
  const stderrChunks = child.stderr.toArray();
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect([(await once(child, 'exit'))[0], await stderrChunks]).toEqual([0, []]);
});

it('renders the screen in ASCII on a VT100, without persisting that setting', async () => {
  const home = createTempDirectory();
  const vt100Screen = await openScreen(['--bundled'], {
    home,
    env: { TERM: 'vt100' },
    readyText: 'The Quay',
  });
  expect(vt100Screen.text).toMatch(/^[\n -~]+$/);
  vt100Screen.sendKeys('\x04');
  await vt100Screen.exited;
  expect((await openScreen(['--bundled'], { home, readyText: 'The Quay' })).text).toContain('─');
});

it('has --help with examples, and --version', () => {
  expect(runCli(['--help']).stdout).toContain('Examples:');
  expect(runCli(['--version']).stdout).toBe(`${manifest.version}\n`);
});
