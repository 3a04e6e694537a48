; An interpreter for a small stack language, which dispatches through a table. r7 is its program counter.
        set r6 400
round:  set r7 script
fetch:  rmem r0 r7
        add r7 r7 1
        add r0 r0 table
        rmem r0 r0
        jmp r0

literal: rmem r0 r7
        add r7 r7 1
        push r0
        jmp fetch
load:   pop r0
        rmem r0 r0
        push r0
        jmp fetch
store:  pop r0
        pop r1
        wmem r0 r1
        jmp fetch
plus:   pop r0
        pop r1
        add r0 r0 r1
        push r0
        jmp fetch
times:  pop r0
        pop r1
        mult r0 r0 r1
        push r0
        jmp fetch
modulo: pop r1
        pop r0
        mod r0 r0 r1
        push r0
        jmp fetch
copy:   pop r0
        push r0
        push r0
        jmp fetch
branch: rmem r1 r7
        add r7 r7 1
        pop r0
        jf r0 fetch
        set r7 r1
        jmp fetch
finish: add r6 r6 -1
        jt r6 round
        rmem r0 total
        call print
        halt

table:  .word literal load store plus times modulo copy branch finish
;             0       1    2     3    4     5      6    7      8

script: .word 0 10000  0 count 2                         ; count = 10000
.loop:  .word 0 total 1  0 31 4  0 count 1 3  0 total 2  ; total = 31 * total + count
        .word 0 count 1  0 3 5  7 .next                  ; on every third count:
        .word 0 total 1  6 4  0 7 3  0 total 2           ;   total = total * total + 7
.next:  .word 0 count 1  0 -1 3  6  0 count 2  7 .loop   ; repeat until count is 0
        .word 8
count:  .word 0
total:  .word 1

        .include "print.asm"
