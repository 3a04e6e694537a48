; What each command does.

verb_names:
        .list .look .go .inv .take .drop .use .help
.look:  .string "look"
.go:    .string "go"
.inv:   .string "inv"
.take:  .string "take"
.drop:  .string "drop"
.use:   .string "use"
.help:  .string "help"

; The first is for a word that is no verb, which may still be an exit.
verb_routines:
        .word bare_exit look go inv take drop use help

obey:   set r0 verb_names
        set r1 verb
        call find_name
        add r0 r0 verb_routines
        rmem r0 r0
        jmp r0

bare_exit:
        set r1 verb
        set r2 line.puzzled
        jmp leave

go:     set r1 noun
        set r2 line.no_exit

; Takes the exit named by the string at r1, or says r2.
leave:  push r2
        rmem r0 here
        add r0 r0 EXITS
        rmem r0 r0
        call find_name
        set r1 r0
        pop r0
        jf r1 say
        rmem r0 here
        add r0 r0 DESTINATIONS
        rmem r0 r0
        add r0 r0 r1
        rmem r0 r0
        wmem here r0
        wmem entered 0          ; so that an exit back to the same room is still an arrival
        ret

look:   rmem r0 noun
        jf r0 describe_room
        set r0 CARRIED
        rmem r1 here
        set r2 describe_scenery
        call find_item
        jt r0 read_item
        ret

; Prints the description of the item at r0.
read_item:
        add r0 r0 DESCRIPTION
        rmem r0 r0
        jmp say

inv:    out "Your inventory:\n"
        set r0 CARRIED
        set r1 0
        jmp list_items

take:   rmem r0 here
        set r1 r0
        set r2 refuse_scenery
        call find_item
        jf r0 .done
        add r0 r0 LOCATION
        wmem r0 CARRIED
        set r0 line.taken
        call say
.done:  ret

drop:   call find_carried
        jf r0 .done
        add r0 r0 LOCATION
        rmem r1 here
        wmem r0 r1
        set r0 line.dropped
        call say
.done:  ret

; An item's routine is given the item in r0.
use:    call find_carried
        jf r0 .done
        add r1 r0 ON_USE
        rmem r1 r1
        call r1
.done:  ret

find_carried:
        set r0 CARRIED
        set r1 CARRIED
        set r2 .refuse
        jmp find_item
.refuse:
        set r0 line.not_carried
        ret

help:   set r0 line.help
        jmp say
