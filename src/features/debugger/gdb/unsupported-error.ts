import { UserError } from '../../../common/user-error.ts';

/** Reports a gdb command or command syntax that has no equivalent in this debugger. */
export class UnsupportedError extends UserError {
  constructor(subject: string, alternative: string) {
    super(`Not supported: ${subject}. ${alternative}`);
  }
}
