; Recursion that is wide (Fibonacci) and deep (a sum, 30,000 calls down). Prints a checksum.
        set r6 150
round:  set r0 26
        call fibonacci
        add r5 r5 r0
        set r7 10
.deep:  set r0 30000
        call sum
        add r5 r5 r0
        add r7 r7 -1
        jt r7 .deep
        add r6 r6 -1
        jt r6 round
        set r0 r5
        call print
        halt

fibonacci:
        gt r1 r0 1
        jf r1 .done
        push r0
        add r0 r0 -1
        call fibonacci
        pop r1
        push r0
        add r0 r1 -2
        call fibonacci
        pop r1
        add r0 r0 r1
.done:  ret

sum:    jf r0 .done
        push r0
        add r0 r0 -1
        call sum
        pop r1
        add r0 r0 r1
.done:  ret

        .include "print.asm"
