; The balance floor. Its tiles act only on an orb that is being carried.

weight: .word ORB_STARTS
sign:   .word 0                 ; the last one crossed
steps:  .word 0
trail:  .word 0                 ; a digest of the tiles crossed, and the key to the last code
door_open: .word 0

weigh_orb:
        rmem r0 weight
        wmem figure r0
        set r0 line.orb_weighs
        jmp say

enter_cradle:
        rmem r0 door_open
        jt r0 .done
        rmem r0 item.orb+LOCATION
        eq r0 r0 room.tile_0_0
        jf r0 return_orb
.done:  ret

; Says why the orb is lost, which is r0, and then loses it.
lose_orb:
        call narrate
return_orb:
        wmem item.orb+LOCATION room.tile_0_0
        wmem weight ORB_STARTS
        wmem steps 0
        wmem trail 0
        set r0 line.orb_returns
        jmp narrate

; If the orb is carried, counts a step and answers with the tile's number or sign. Otherwise 0.
tread:  set r0 0
        rmem r1 item.orb+LOCATION
        jt r1 .done
        rmem r1 steps
        gt r2 r1 MAX_STEPS      ; late is late, and the count must never wrap
        jt r2 .counted
        add r1 r1 1
        wmem steps r1
.counted:
        rmem r0 here
        add r0 r0 TILE
        rmem r0 r0
        rmem r1 trail
        mult r1 r1 31
        add r1 r1 r0
        wmem trail r1
.done:  ret

enter_sign:
        call tread
        jf r0 .done
        wmem sign r0
        set r0 line.orb_ready
        call narrate
.done:  ret

enter_number:
        call tread
        jf r0 .done
        call apply_sign
        jt r0 lose_orb
        call weigh_orb
        out '\n'
.done:  ret

; Does the sum with the number r0. Answers 0, or the line that says why the orb can't weigh that.
apply_sign:
        rmem r1 sign
        eq r2 r1 '-'
        jt r2 .subtract
        eq r2 r1 '*'
        rmem r1 weight
        jt r2 .multiply
        add r2 r1 r0
        gt r0 r1 r2
        jt r0 .too_heavy
        jmp .weighed
.multiply:                      ; by adding, since `mult` would not show that it had wrapped
        set r2 0
.again: add r2 r2 r1
        push r0
        gt r0 r1 r2
        jt r0 .wrapped
        pop r0
        add r0 r0 -1
        jt r0 .again
        jmp .weighed
.wrapped:
        pop r0
.too_heavy:
        set r0 line.orb_too_heavy
        ret
.subtract:
        rmem r1 weight
        gt r2 r0 r1
        jt r2 .too_light
        mult r0 r0 -1
        add r2 r1 r0
.weighed:
        wmem weight r2
        set r0 0
        ret
.too_light:
        set r0 line.orb_too_light
        ret

enter_doorway:
        call enter_number
        rmem r0 item.orb+LOCATION
        jt r0 .done
        rmem r1 weight
        eq r1 r1 DOOR_WANTS
        set r0 line.orb_wrong
        jf r1 lose_orb
        rmem r1 steps
        gt r1 r1 MAX_STEPS
        set r0 line.orb_late
        jt r1 lose_orb
        wmem item.orb+LOCATION NOWHERE
        wmem door_open 1
        set r0 line.door_opens
        call narrate
.done:  ret

try_door:
        rmem r2 door_open
        set r0 line.door_shut
        set r1 room.tile_3_3
        jf r2 turn_back
        ret
