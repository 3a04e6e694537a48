; Codes are made when they are earned. ../codes.ts does the same sum for the tests.

SELF_TEST_SALT = SALT + 1
TABLET_SALT = SALT + 2
MAZE_SALT = SALT + 3
TELEPORTER_SALT = SALT + 4
BEACH_SALT = SALT + 5
MIRROR_SALT = SALT + 6

code:   .zero 12
code_end:

; Makes the code for the salt r0 and the usual key.
make_plain_code:
        set r1 CODE_KEY
        set r2 letters

; Makes the code for the salt r0 and the key r1, out of the string of letters at r2.
make_code:
        push r3
        push r4
        set r3 code
.next:  mult r1 r1 20077
        add r1 r1 12345
        mult r0 r0 4093
        add r0 r0 r1
        mod r4 r1 251           ; brings the high bits down, which multiplying never does
        add r0 r0 r4
        rmem r4 r2
        mod r4 r0 r4
        add r4 r4 r2
        add r4 r4 1
        rmem r4 r4
        wmem r3 r4
        add r3 r3 1
        eq r4 r3 code_end
        jf r4 .next
        pop r4
        pop r3
        ret

print_code:
        set r0 code
.next:  rmem r1 r0
        out r1
        add r0 r0 1
        eq r1 r0 code_end
        jf r1 .next
        ret
