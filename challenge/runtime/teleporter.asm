; The teleporter, and the check that stands between it and the Moon.

teleport:
        jt r7 .tuned
        set r0 TELEPORTER_SALT
        call make_plain_code
        set r0 line.to_enquiries
        set r1 room.enquiries
        jmp .travel

.tuned: set r0 line.checking
        call narrate
        set r0 CHECK_A
        set r1 CHECK_B
        call check
        eq r1 r0 CHECK_WANTS
        jf r1 .refused
        set r0 BEACH_SALT
        set r1 r7
        set r2 letters
        call make_code
        wmem item.teleporter+LOCATION NOWHERE
        set r0 line.to_moon
        set r1 room.beach
.travel:
        wmem here r1
        wmem entered 0
        jmp narrate

.refused:
        set r0 line.check_failed
        jmp say

; f(r0, r1), exactly as the manual gives it.
check:  jf r0 .bottom
        jf r1 .edge
        push r0
        add r1 r1 -1
        call check
        set r1 r0
        pop r0
        jmp .descend
.edge:  set r1 r7
.descend:
        add r0 r0 -1
        call check
        ret
.bottom:
        add r0 r1 1
        ret
