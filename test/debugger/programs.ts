import { assembleImage } from '../support/assembly.ts';

/** Echoes input in upper case, and counts the characters at address 100. */
export const UPPERCASE_PROGRAM = assembleImage(`
  read:  in r0            ;  0
         call shout       ;  2
         jmp read         ;  4
  shout: call tally       ;  6
         gt r1 r0 96      ;  8
         jf r1 say        ; 12
         add r0 r0 -32    ; 15
  say:   out r0           ; 19
         ret              ; 21
  tally: rmem r2 100      ; 22
         add r2 r2 1      ; 25
         wmem 100 r2      ; 29
         ret              ; 32
`);

const encryptedWords = [...'Open  sesame\n'].map((letter, index) => letter.charCodeAt(0) + 1000 + index);

/** Prints an encrypted message for each input character, using a cipher that no real game uses. */
export const ENCRYPTED_TEXT_PROGRAM = assembleImage(`
  read:   in r0           ;  0
          set r5 secret   ;  2
          set r3 -1000    ;  5
          call reveal     ;  8
          out "Bye now\\n" ; 10
          jmp read        ; 26
  reveal: rmem r0 r5      ; 28
          jf r0 .done
          add r0 r0 r3
          out r0
          add r3 r3 -1
          add r5 r5 1
          jmp reveal
  .done:  ret             ; 50
  secret: .word ${encryptedWords.join(' ')} 0
`);

/** Recurses infinitely, to simulate the teleporter check. */
export const RECURSIVE_PROGRAM = assembleImage(`
  read:  in r0            ;  0
         call deep        ;  2
         jmp read         ;  4
  deep:  push 500         ;  6
         call deep        ;  8
         ret              ; 10
`);
