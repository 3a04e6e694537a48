// Runs the built program in a pseudo-terminal, and reads its output through a terminal emulator. Also used by the
// benchmarks.
import { spawn } from '@lydell/node-pty';
import xterm from '@xterm/headless';

export const KEYS = {
  enter: '\r',
  tab: '\t',
  escape: '\x1b',
  backspace: '\x7f',
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  home: '\x1b[H',
  end: '\x1b[F',
  delete: '\x1b[3~',
  pageUp: '\x1b[5~',
  pageDown: '\x1b[6~',
  f1: '\x1bOP',
  f2: '\x1bOQ',
  f3: '\x1bOR',
  wheelUp: '\x1b[<64;10;10M',
  ctrlC: '\x03',
  ctrlD: '\x04',
};

/** Returns the mouse press and release sequences for the cell at the 1-based `column` and `row`. */
export function encodeClick(column: number, row: number): string {
  return `\x1b[<0;${column};${row}M\x1b[<0;${column};${row}m`;
}

/** Returns a click on the last character of `text`, in the last of `rows` that contains it. */
export function encodeClickOnText(rows: readonly string[], text: string): string {
  const row = rows.findLastIndex((line) => line.includes(text));
  if (row < 0) throw new Error(`"${text}" is not on the screen:\n${rows.join('\n')}`);
  return encodeClick(rows[row].indexOf(text) + text.length, row + 1);
}

export interface TerminalOptions {
  columns?: number;
  rows?: number;
  cwd?: string;
  env?: Record<string, string | undefined>;
}

const TIMEOUT_MS = 20_000;

export class PseudoTerminal {
  readonly emulator: xterm.Terminal;
  readonly process: ReturnType<typeof spawn>;
  readonly exited: Promise<number>;
  /** All output that the program has written. */
  rawOutput = '';
  /** Number of characters of `rawOutput` that the emulator has processed. */
  private processedLength = 0;

  constructor(command: string, args: string[], { columns = 80, rows = 24, cwd, env }: TerminalOptions) {
    this.emulator = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    this.process = spawn(command, args, { cols: columns, rows, cwd, env, name: env?.TERM });
    this.process.onData((data) => {
      this.rawOutput += data;
      this.emulator.write(data, () => {
        this.processedLength += data.length;
      });
    });
    this.exited = new Promise((resolve) =>
      this.process.onExit(({ exitCode }) => this.emulator.write('', () => resolve(exitCode))),
    );
  }

  get lines(): string[] {
    const { active } = this.emulator.buffer;
    return Array.from(
      { length: this.emulator.rows },
      (_, row) => active.getLine(active.baseY + row)?.translateToString(true) ?? '',
    );
  }

  get text(): string {
    return this.lines.join('\n');
  }

  /** A frame can arrive in several chunks. It starts by hiding the cursor, and ends by showing it. */
  private get isMidFrame(): boolean {
    return (
      this.processedLength < this.rawOutput.length ||
      this.rawOutput.lastIndexOf('\x1b[?25l') > this.rawOutput.lastIndexOf('\x1b[?25h')
    );
  }

  sendKeys(keys: string): void {
    this.process.write(keys);
  }

  /** Waits until a complete frame matches `expected`, and returns the screen text. Throws after `TIMEOUT_MS`. */
  async waitForText(expected: string | RegExp | ((text: string) => boolean)): Promise<string> {
    const matchesExpected = (text: string): boolean =>
      typeof expected === 'function'
        ? expected(text)
        : typeof expected === 'string'
          ? text.includes(expected)
          : expected.test(text);
    for (const deadline = Date.now() + TIMEOUT_MS; this.isMidFrame || !matchesExpected(this.text); ) {
      if (Date.now() > deadline)
        throw new Error(`Timed out waiting for the screen to show ${expected}:\n${this.text}`);
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    return this.text;
  }

  resize(columns: number, rows: number): void {
    this.emulator.resize(columns, rows);
    this.process.resize(columns, rows);
  }

  /** On Windows, which has no signals, node-pty throws if `signal` is passed. */
  kill(signal = 'SIGKILL'): Promise<number> {
    this.process.kill(process.platform === 'win32' ? undefined : signal);
    return this.exited;
  }
}
