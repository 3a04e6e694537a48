; The small events: what happens on using an item or entering a room, outside the three puzzles.

wipe_tablet:
        set r0 TABLET_SALT
        call make_plain_code
        set r0 line.tablet_wiped
        jmp say

present_complaint:
        rmem r1 here
        eq r1 r1 room.winding_room
        set r0 line.complaint_rehearsed
        jf r1 say
        wmem item.complaint+LOCATION NOWHERE
        set r0 line.complaint_delivered
        jmp say

find_stencil:
        set r0 MAZE_SALT
        call make_plain_code
        set r0 line.stencil
        jmp narrate

strike_empty_lamp:
        set r0 line.lamp_dry
        jmp say

fill_lamp:
        rmem r1 item.empty_lamp+LOCATION
        set r0 line.nothing_to_fill
        jt r1 say
        wmem item.flask+LOCATION NOWHERE
        wmem item.empty_lamp+LOCATION NOWHERE
        wmem item.filled_lamp+LOCATION CARRIED
        set r0 line.lamp_filled
        jmp say

light_lamp:
        wmem item.filled_lamp+LOCATION NOWHERE
        wmem item.lit_lamp+LOCATION CARRIED
        set r0 line.lamp_lit
        call narrate
        jmp describe_room

meet_conger:
        call has_light
        jf r0 .eaten
        ret
.eaten: set r0 line.eaten
        call say
        halt

use_mirror:
        set r0 MIRROR_SALT
        rmem r1 trail
        set r2 mirror_letters
        call make_code
        set r0 line.finale
        jmp say
