; Prints 90 MB: numbered lines of text, a character at a time through a callback.
        set r6 1000
round:  set r7 1400
line:   set r0 text
        set r1 show
        call each
        set r0 r7
        call print
        add r7 r7 -1
        jt r7 line
        add r6 r6 -1
        jt r6 round
        halt

; Calls r1 with each word of the string at r0.
each:   rmem r2 r0
        add r2 r2 r0
        set r3 r0
.next:  add r3 r3 1
        rmem r0 r3
        call r1
        eq r4 r3 r2
        jf r4 .next
        ret

show:   out r0
        ret

text:   .string "The quick brown fox jumps over the lazy dog, and this is line "

        .include "print.asm"
