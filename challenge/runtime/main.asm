; The bundled adventure: start-up, the turn loop and the layout of memory.
;
; A routine takes its arguments in r0, r1 and r2, answers in r0, and may spoil all three. It leaves r3
; to r6 as it found them. r7 belongs to the teleporter.
;
; The build writes settings, welcome, tables, records and prose; the other files are beside this one.

        .include "settings.asm"

; The words of a room, after its title
DESCRIPTION = 1
EXITS = 2
DESTINATIONS = 3
ON_ENTER = 4
TILE = 5

; The words of an item, after its name and DESCRIPTION
LOCATION = 2
ON_USE = 3
VALUE = 4

; Locations other than rooms
CARRIED = 0
NOWHERE = 32767

        .include "welcome.asm"
        .include "selftest.asm"

        call unscramble
        set r0 SELF_TEST_SALT
        call make_plain_code
        set r0 line.prologue
        call narrate

turn:   call arrive
        out "\nWhat do you do?\n"
        call read_command
        out "\n\n"
        call obey
        jmp turn

; If the player has moved, runs the new room's routine, and describes the room unless that sent them back.
arrive: call has_moved
        jf r0 .done
        rmem r0 here
        add r0 r0 ON_ENTER
        rmem r0 r0
        jf r0 .describe
        call r0
        call has_moved
        jf r0 .done
.describe:
        rmem r0 here
        wmem entered r0
        call describe_room
.done:  ret

has_moved:
        rmem r0 here
        rmem r1 entered
        eq r0 r0 r1
        eq r0 r0 0
        ret

        .zero PADDING           ; moves everything below, so that nothing can rely on an address

here:   .word room.quay
entered: .word 0

        .include "text.asm"
        .include "codes.asm"
        .include "parser.asm"
        .include "verbs.asm"
        .include "rooms.asm"
        .include "scenery.asm"
        .include "story.asm"
        .include "coins.asm"
        .include "teleporter.asm"
        .include "orb.asm"

        .include "tables.asm"
        .include "records.asm"
prose:  .include "prose.asm"
prose_end:
