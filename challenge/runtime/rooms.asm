; Describing where the player is.

describe_room:
        push r3
        push r4
        rmem r3 here
        out "== "
        rmem r0 r3
        call print
        out " ==\n"

        call room_text
        call say

        set r0 r3
        set r1 .things
        call list_items

        add r3 r3 EXITS
        rmem r3 r3
        rmem r4 r3
        wmem figure r4
        set r0 .one_exit
        eq r1 r4 1
        jt r1 .count
        set r0 .exits
.count: call say
.exit:  add r3 r3 1
        rmem r0 r3
        call print_entry
        add r4 r4 -1
        jt r4 .exit
        pop r4
        pop r3
        ret
.things:   .string "\nThings of interest here:"
.one_exit: .string "\nThere is 1 exit:"
.exits:    .string "\nThere are # exits:"

; The description of this room, as it looks now.
room_text:
        call needs_light
        jf r0 .only
        push r1
        call has_light
        pop r1
        add r1 r1 r0
        add r1 r1 1
        rmem r1 r1
.only:  set r0 r1
        ret

; Whether this room has a pair of descriptions, unlit and lit. The pair, or the one text, is left in r1.
needs_light:
        rmem r1 here
        add r1 r1 DESCRIPTION
        rmem r1 r1
        rmem r0 r1
        eq r0 r0 2
        ret

is_dark:
        call needs_light
        jf r0 .done
        call has_light
        eq r0 r0 0
.done:  ret

; Lists the items at location r0. If there are any, the string at r1 comes first, unless r1 is 0.
list_items:
        push r3
        push r4
        push r5
        set r3 r0
        set r4 r1
        set r5 0
.next:  add r5 r5 1
        add r0 items r5
        rmem r0 r0
        add r1 r0 LOCATION
        rmem r1 r1
        eq r1 r1 r3
        jf r1 .other
        jf r4 .entry
        push r0
        set r0 r4
        call say
        set r4 0
        pop r0
.entry: rmem r0 r0
        call print_entry
.other: rmem r0 items
        gt r0 r0 r5
        jt r0 .next
        pop r5
        pop r4
        pop r3
        ret

; 1 if the lit lamp is carried or stands in this room, else 0.
has_light:
        rmem r1 item.lit_lamp+LOCATION
        rmem r0 here
        eq r0 r0 r1
        eq r1 r1 CARRIED
        or r0 r0 r1
        ret

; Sends the player back to room r1, saying r0. For a room's routine to end with.
turn_back:
        wmem here r1
        wmem entered r1
        jmp say
