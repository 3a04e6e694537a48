; Counts the ways to place 11 queens, by backtracking. Prints the sum over all rounds.
        set r6 40
round:  set r0 0
        call place
        add r6 r6 -1
        jt r6 round
        set r0 r5
        call print
        halt

; Tries each column, r1, of row r0.
place:  eq r2 r0 11
        jf r2 .row
        add r5 r5 1
        ret
.row:   push r1
        set r1 0
.try:   call lines
        rmem r7 r2
        jt r7 .next
        rmem r7 r3
        jt r7 .next
        rmem r7 r4
        jt r7 .next
        set r7 1
        call mark
        add r0 r0 1
        call place
        add r0 r0 -1
        set r7 0
        call mark
.next:  add r1 r1 1
        eq r2 r1 11
        jf r2 .try
        pop r1
        ret

; Writes r7 to the three lines through the square.
mark:   call lines
        wmem r2 r7
        wmem r3 r7
        wmem r4 r7
        ret

; Points r2, r3 and r4 at the flags of the square's column and diagonals.
lines:  add r2 r1 flags
        add r3 r2 r0
        add r3 r3 20
        not r4 r0
        add r4 r4 r2
        add r4 r4 70
        ret

        .include "print.asm"
flags:
