; Computes the edit distance between pairs of pseudo-random strings of 200 letters. Prints a checksum of the distances.
        set r6 900
round:  set r1 source
.letter: mult r7 r7 25173
        add r7 r7 13849
        mod r0 r7 7
        wmem r1 r0
        add r1 r1 1
        eq r2 r1 costs
        jf r2 .letter
        call distance
        rmem r1 checksum
        mult r1 r1 5
        add r1 r1 r0
        wmem checksum r1
        add r6 r6 -1
        jt r6 round
        rmem r0 checksum
        call print
        halt

; Returns in r0 the edit distance from `source` to `target`. `costs` holds one row of the table. Changes r1 to r5.
distance: push r6
        set r4 0
.first: add r2 r4 costs
        add r4 r4 1
        wmem r2 r4
        eq r2 r4 200
        jf r2 .first
        set r3 0
.row:   set r5 r3               ; the cost above and to the left
        add r0 r3 1             ; the cost to the left
        add r6 r3 source
        rmem r6 r6
        set r4 0
.cell:  add r2 r4 target
        rmem r2 r2
        eq r2 r2 r6
        set r1 r5
        jf r2 .differ
        add r1 r1 -1
.differ: add r1 r1 1
        add r0 r0 1
        call minimum
        add r2 r4 costs
        rmem r5 r2
        add r1 r5 1
        call minimum
        wmem r2 r0
        add r4 r4 1
        eq r2 r4 200
        jf r2 .cell
        add r3 r3 1
        eq r2 r3 200
        jf r2 .row
        pop r6
        ret

; Returns the smaller of r0 and r1 in r0.
minimum: push r2
        gt r2 r0 r1
        jf r2 .done
        set r0 r1
.done:  pop r2
        ret

        .include "print.asm"
checksum: .word 0
source: .zero 200
target: .zero 200
costs:
