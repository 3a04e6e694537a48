const BLOCK_COMMENT_ENDS: Record<string, string> = {
  '/*': '*/',
  '<!--': '-->',
  '(*': '*)',
  '{-': '-}',
  '--[[': ']]',
};
/**
 * Matches a comment delimiter. Excludes similar non-comment tokens: `(*26)`, `{-5, -9}`, `-->`, `#1:`, Rust's `r#"` and
 * C's `#define INPUT "`.
 */
const COMMENT_START_PATTERN =
  /\/\*|<!--|^\s*(?:\(\*|\{-)(?=\s|$)|--\[\[|\/\/|--(?!>)|#(?![\d"]|define \w+ +["\\])|^\s*(?:[;%]|rem\s)/;
/** Matches a string literal without spaces, such as a URL or a glob. A comment delimiter inside one is not a comment. */
const ONE_WORD_STRING_PATTERN = /(["'`])[^\s"'`]+\1/g;

/** Strips the comment syntaxes of common languages from consecutive lines. */
export class CommentStripper {
  /** The block comment that was still open at the end of the previous line. */
  openBlockComment?: { readonly line: number; readonly end: string };

  stripComments(text: string, lineNumber: number): string {
    let code = '';
    // `rest` has the same length as the unread part of `text`.
    let rest = text.replace(ONE_WORD_STRING_PATTERN, (string) => string.replace(/[/#-]/g, '_'));
    const readText = (length?: number): string => text.slice(text.length - rest.length).slice(0, length);
    for (;;) {
      if (this.openBlockComment) {
        const endIndex = rest.indexOf(this.openBlockComment.end);
        if (endIndex < 0) return code;
        rest = rest.slice(endIndex + this.openBlockComment.end.length);
        this.openBlockComment = undefined;
      }
      const start = COMMENT_START_PATTERN.exec(rest);
      if (!start) return code + readText();
      code += `${readText(start.index)} `;
      const end = BLOCK_COMMENT_ENDS[start[0].trim()];
      if (!end) return code;
      this.openBlockComment = { line: lineNumber, end };
      rest = rest.slice(start.index + start[0].length);
    }
  }
}
