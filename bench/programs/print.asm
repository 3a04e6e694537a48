; Prints r0 as five digits and a newline. Changes r0.
print:  push r1
        push r2
        push r3
        push r4
        set r3 .powers
.digit: rmem r4 r3
        set r1 '0'
.count: gt r2 r4 r0
        jt r2 .show
        not r2 r4
        add r0 r0 r2
        add r0 r0 1
        add r1 r1 1
        jmp .count
.show:  out r1
        add r3 r3 1
        eq r2 r4 1
        jf r2 .digit
        out '\n'
        pop r4
        pop r3
        pop r2
        pop r1
        ret
.powers: .word 10000 1000 100 10 1
