; Quicksort and insertion sort, on fresh pseudo-random numbers each round. Prints a checksum.
        set r6 900
round:  set r0 numbers+4000
        call fill
        set r0 numbers
        set r1 numbers+3999
        call quick
        rmem r0 numbers+1234
        add r5 r5 r0
        set r0 numbers+500
        call fill
        call insertion
        rmem r0 numbers+123
        add r5 r5 r0
        add r6 r6 -1
        jt r6 round
        set r0 r5
        call print
        halt

; Fills from `numbers` up to r0.
fill:   add r0 r0 -1
        mult r7 r7 20077
        add r7 r7 12345
        wmem r0 r7
        eq r1 r0 numbers
        jf r1 fill
        ret

; Sorts the words from r0 to r1.
quick:  gt r2 r1 r0
        jf r2 .done
        push r0
        rmem r4 r1              ; the pivot
        set r2 r0
.scan:  rmem r3 r2
        gt r3 r4 r3
        jf r3 .skip
        call swap
        add r0 r0 1
.skip:  add r2 r2 1
        eq r3 r2 r1
        jf r3 .scan
        call swap
        pop r2
        push r1
        push r0
        add r1 r0 -1
        set r0 r2
        call quick
        pop r0
        pop r1
        add r0 r0 1
        call quick
.done:  ret

; Swaps the words at r0 and r2.
swap:   push r4
        rmem r3 r0
        rmem r4 r2
        wmem r0 r4
        wmem r2 r3
        pop r4
        ret

insertion:
        set r0 numbers+1
.next:  rmem r4 r0
        set r1 r0
.shift: add r2 r1 -1
        rmem r3 r2              ; the 0 before `numbers` ends the search
        gt r2 r3 r4
        jf r2 .place
        wmem r1 r3
        add r1 r1 -1
        jmp .shift
.place: wmem r1 r4
        add r0 r0 1
        eq r2 r0 numbers+500
        jf r2 .next
        ret

        .include "print.asm"
        .word 0
numbers:
