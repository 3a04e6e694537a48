; Counts pseudo-random keys in a hash table with linear probing. Prints a checksum of the counts.
        set r6 3000
round:  set r1 keys
.clear: wmem r1 0
        add r1 r1 1
        eq r2 r1 keys+8198
        jf r2 .clear
        set r3 6000
.key:   call random
        mod r0 r0 3001
        mult r0 r0 r0
        or r0 r0 1
        call count
        mult r5 r5 5
        add r5 r5 r0
        add r3 r3 -1
        jt r3 .key
        add r6 r6 -1
        jt r6 round
        set r0 r5
        call print
        halt

; Returns the next pseudo-random number in r0. Its state is r7.
random: mult r7 r7 25173
        add r7 r7 13849
        set r0 r7
        ret

; Adds one to the count of key r0, and returns the count in r0.
count:  push r1
        push r2
        mod r1 r0 4099
.probe: add r4 r1 keys
        rmem r2 r4
        jf r2 .found
        eq r2 r2 r0
        jt r2 .found
        add r1 r1 1
        mod r1 r1 4099
        jmp .probe
.found: wmem r4 r0
        add r4 r4 4099
        rmem r0 r4
        add r0 r0 1
        wmem r4 r0
        pop r2
        pop r1
        ret

        .include "print.asm"
keys:
