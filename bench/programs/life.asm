; Conway's Life on a 64 by 64 torus. Prints the sum of the populations.
        set r0 4096
seed:   add r0 r0 -1
        mult r7 r7 20077
        add r7 r7 12345
        gt r1 r7 20000
        add r2 r0 cells
        wmem r2 r1
        jt r0 seed
        set r6 2000
generation:
        set r0 4096
.cell:  add r0 r0 -1
        call neighbours
        eq r2 r1 3
        jt r2 .store
        eq r2 r1 2
        jf r2 .store
        add r2 r0 cells
        rmem r2 r2
.store: add r3 r0 cells+4096
        wmem r3 r2
        add r5 r5 r2
        jt r0 .cell
        set r0 cells
.copy:  add r1 r0 4096
        rmem r1 r1
        wmem r0 r1
        add r0 r0 1
        eq r1 r0 cells+4096
        jf r1 .copy
        add r6 r6 -1
        jt r6 generation
        set r0 r5
        call print
        halt

; Counts into r1 the live cells around cell r0.
neighbours:
        set r1 0
        set r2 offsets
.next:  rmem r3 r2
        add r3 r3 r0
        and r3 r3 4095
        add r3 r3 cells
        rmem r3 r3
        add r1 r1 r3
        add r2 r2 1
        eq r3 r2 offsets+8
        jf r3 .next
        ret

offsets: .word -65 -64 -63 -1 1 63 64 65

        .include "print.asm"
cells:
