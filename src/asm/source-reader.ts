import { AssemblyError, LimitExceededError, type SourceLocation } from './diagnostic.ts';

export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

/** Loads the file `path` that `.include` names in `includingFile`. Throws an error with the cause on failure. */
export type IncludeLoader = (path: string, includingFile: string) => SourceFile;

export const MAX_INCLUDE_DEPTH = 32;
export const MAX_INCLUDES = 1000;
/**
 * Limit on total source length, counting a file once per inclusion. The longest disassembly is about half this size.
 */
export const MAX_CHARACTERS = 5_000_000;

export interface SourceLine {
  readonly location: SourceLocation;
  readonly text: string;
}

interface OpenFile {
  readonly name: string;
  /** Normalised so that every line ends in LF. */
  readonly text: string;
  /** Number of lines read so far. `offset` is the number of characters in them. */
  linesRead: number;
  offset: number;
  /** Split lazily by `getLine`, since retaining every line slows the assembly of a long program. */
  lines?: readonly string[];
}

/**
 * Reads the lines of a program, splicing in included files on demand. `lineIndex` is a line's 0-based index in that
 * sequence, and identifies both its file and its line number.
 */
export class SourceReader {
  private readonly openFiles: OpenFile[] = [];
  /** Runs of consecutive lines from one file. Each starts at `lineIndex` overall and at `fileLineIndex` in `file`. */
  private readonly segments: { lineIndex: number; file: OpenFile; fileLineIndex: number }[] = [];
  private lineIndex = 0;
  private includeCount = 0;
  private characterCount = 0;

  constructor(private readonly loadInclude: IncludeLoader) {}

  /** The number of lines read so far. */
  get lineCount(): number {
    return this.lineIndex;
  }

  /** Returns the next line, or undefined at the end of the program. */
  readLine(): string | undefined {
    for (let file = this.openFiles.at(-1); file; file = this.openFiles.at(-1)) {
      if (file.offset < file.text.length) {
        if (this.segments.at(-1)?.file !== file)
          this.segments.push({ lineIndex: this.lineIndex, file, fileLineIndex: file.linesRead });
        this.lineIndex++;
        file.linesRead++;
        const startOffset = file.offset;
        file.offset = file.text.indexOf('\n', startOffset) + 1;
        return file.text.slice(startOffset, file.offset - 1);
      }
      this.openFiles.pop();
    }
    return undefined;
  }

  /** Returns the already read line at `lineIndex`. */
  getLine(lineIndex: number): SourceLine {
    const segment =
      this.segments.findLast((candidate) => candidate.lineIndex <= lineIndex) ?? this.segments[0];
    const fileLineIndex = segment.fileLineIndex + lineIndex - segment.lineIndex;
    const { file } = segment;
    file.lines ??= file.text.split('\n');
    return { location: { file: file.name, line: fileLineIndex + 1 }, text: file.lines[fileLineIndex] };
  }

  /** Splices in the file `path` after the line that was just read. */
  includeFile(path: string): void {
    if (++this.includeCount > MAX_INCLUDES)
      throw new LimitExceededError(`there are more than ${MAX_INCLUDES} includes`);
    if (this.openFiles.length > MAX_INCLUDE_DEPTH)
      throw new LimitExceededError(`includes nest more than ${MAX_INCLUDE_DEPTH} deep`);
    const source = this.loadFile(path);
    if (this.openFiles.some(({ name }) => name === source.name))
      throw new AssemblyError(`${source.name} includes itself`);
    this.pushFile(source);
  }

  /** Pushes a file onto `openFiles`, so that its lines are read next. */
  pushFile({ name, text }: SourceFile): void {
    this.characterCount += text.length;
    if (this.characterCount > MAX_CHARACTERS)
      throw new LimitExceededError(`there are more than ${MAX_CHARACTERS} characters of source`);
    this.openFiles.push({ name, text: `${text.replace(/\r\n?/g, '\n')}\n`, linesRead: 0, offset: 0 });
  }

  private loadFile(path: string): SourceFile {
    try {
      return this.loadInclude(path, this.openFiles[this.openFiles.length - 1].name);
    } catch (error) {
      throw new AssemblyError((error as Error).message);
    }
  }
}
