export interface SourceLocation {
  readonly file: string;
  /** 1-based line number. */
  readonly line: number;
}

export interface Diagnostic extends SourceLocation {
  readonly message: string;
  /** True if the file is another tool's listing. This is then the only diagnostic. */
  readonly isListing?: boolean;
}

/** An error in the current source line. The assembler catches it, adds the location and records a `Diagnostic`. */
export class AssemblyError extends Error {
  /** Errors with the same `groupKey` have the same fix, so only the first is reported. */
  constructor(
    message: string,
    readonly groupKey: string = message,
  ) {
    super(message);
  }
}

/** A size or nesting limit was exceeded. Assembly stops, since later lines would repeat the error. */
export class LimitExceededError extends AssemblyError {}

export function formatLocation({ file, line }: SourceLocation): string {
  return `${file}:${line}`;
}

export function formatDiagnostic(diagnostic: Diagnostic): string {
  return `${formatLocation(diagnostic)}: ${diagnostic.message}`;
}
