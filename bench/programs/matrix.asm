; Multiplies two 48 by 48 matrices, and derives the next left matrix from the product. Prints a checksum.
        set r1 left
.fill:  mult r7 r7 25173
        add r7 r7 13849
        wmem r1 r7
        add r1 r1 1
        eq r2 r1 product
        jf r2 .fill
        set r6 900
round:  set r5 product
        set r3 left
.row:   set r4 right
.cell:  call dot
        wmem r5 r0
        add r5 r5 1
        add r4 r4 1
        eq r2 r4 right+48
        jf r2 .cell
        add r3 r3 48
        eq r2 r3 right
        jf r2 .row
        set r1 0
.copy:  add r2 r1 product
        rmem r0 r2
        mod r0 r0 10007
        mult r7 r7 5
        add r7 r7 r0
        add r2 r1 left
        wmem r2 r0
        add r1 r1 1
        eq r2 r1 2304
        jf r2 .copy
        add r6 r6 -1
        jt r6 round
        set r0 r7
        call print
        halt

; Returns in r0 the dot product of the row at r3 and the column at r4. Changes r1 and r2.
dot:    push r3
        push r4
        push r5
        set r0 0
        set r5 48
.term:  rmem r1 r3
        rmem r2 r4
        mult r1 r1 r2
        add r0 r0 r1
        add r3 r3 1
        add r4 r4 48
        add r5 r5 -1
        jt r5 .term
        pop r5
        pop r4
        pop r3
        ret

        .include "print.asm"
left:    .zero 2304
right:   .zero 2304
product:
