; Plays the Towers of Hanoi on three arrays, by mutual recursion. Prints a checksum of the moves.
        set r6 24
round:  set r0 20
        wmem pegs 0
        wmem pegs+32 0
        wmem pegs+64 0
        set r1 pegs
.stack: set r4 r0
        call put
        add r0 r0 -1
        jt r0 .stack
        set r0 20
        set r2 pegs+32
        set r3 pegs+64
        call tower
        add r6 r6 -1
        jt r6 round
        set r0 r5
        call print
        halt

; Moves r0 discs from peg r1 to peg r2, by way of peg r3.
tower:  jf r0 .done
        add r0 r0 -1
        call aside
        call take
        push r1
        set r1 r2
        call put
        mult r5 r5 3
        add r5 r5 r4
        add r5 r5 r1
        set r1 r3
        pop r3
        call tower
        push r1
        set r1 r3
        pop r3
        add r0 r0 1
.done:  ret

; Moves r0 discs from peg r1 to peg r3.
aside:  call .swap
        call tower
.swap:  push r2
        set r2 r3
        pop r3
        ret

; Takes the top disc of peg r1 into r4. A peg is its height, followed by its discs.
take:   rmem r7 r1
        add r4 r1 r7
        rmem r4 r4
        add r7 r7 -1
        wmem r1 r7
        ret

; Puts disc r4 on peg r1.
put:    rmem r7 r1
        add r7 r7 1
        wmem r1 r7
        add r7 r7 r1
        wmem r7 r4
        ret

        .include "print.asm"
pegs:
