; Tries the machine's instructions, each with only those already tried, and names the first that is wrong.

self_test:
        out "Testing the machine... "
        noop
        jmp .branches
        out "jmp"
        jmp .failed

.branches:
        jt 0 .bad_branch
        jf 1 .bad_branch
        jf 0 .taken
        jmp .bad_branch
.taken: jt 2 .registers
.bad_branch:
        out "jt or jf"
        jmp .failed

.registers:
        jt r0 .bad_register
        jt r1 .bad_register
        jt r2 .bad_register
        jt r3 .bad_register
        jt r4 .bad_register
        jt r5 .bad_register
        jt r6 .bad_register
        jt r7 .bad_register
        set r0 1
        jt r0 .comparisons
.bad_register:
        out "set, or a register that did not start at 0,"
        jmp .failed

.comparisons:
        eq r0 3 4
        jt r0 .bad_comparison
        gt r0 4 4
        jt r0 .bad_comparison
        gt r0 5 4
        eq r0 r0 1
        jt r0 .arithmetic
.bad_comparison:
        out "eq or gt"
        jmp .failed

.arithmetic:
        add r0 32760 20         ; 12
        mult r0 r0 30000        ; 32320
        mod r0 r0 1000
        eq r0 r0 320
        jt r0 .bits
        out "add, mult or mod"
        jmp .failed

.bits:  and r0 0b1100 0b1010
        or r0 r0 0b1001
        not r0 r0
        eq r0 r0 32767-0b1001
        jt r0 .stack
        out "and, or or not"
        jmp .failed

.stack: push 1
        push 2
        call .swap
        pop r0
        pop r1
        gt r0 r1 r0
        jt r0 .memory
        out "push, pop, call or ret"
        jmp .failed
.swap:  pop r2
        pop r1
        pop r0
        push r1
        push r0
        push r2
        ret

; The jump is rewritten just before it runs. In a dump of memory it has been rewritten already.
.memory:
        rmem r0 .patched+1
        eq r0 r0 .bad_memory
        jf r0 .bad_memory
        wmem .patched+1 .passed
.patched:
        jmp .bad_memory
.bad_memory:
        out "rmem or wmem"
.failed:
        out " is at fault.\n"
        halt

.passed:
        out "done.\n"
