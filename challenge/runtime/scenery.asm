; The people and fixtures that a description dwells on. They can be looked at, but are not items.

; The words of an entry in `scenery`, after its location
NAMES = 1
SIGHT = 2
ENTRY_SIZE = 3

; What `look` says of a `noun` that is no item.
describe_scenery:
        call find_scenery
        jt r0 .done
        set r0 line.not_here
.done:  ret

; What `take` says of one.
refuse_scenery:
        call find_scenery
        set r1 r0
        set r0 line.not_here
        jf r1 .done
        set r0 line.not_yours
.done:  ret

; The text of the scenery that answers to `noun`, a stock line if the room merely mentions it, or else 0.
find_scenery:
        push r3
        set r3 scenery
.next:  rmem r0 r3
        eq r1 r0 CARRIED
        jt r1 .near
        rmem r1 here
        eq r1 r0 r1
        jf r1 .other
        call is_dark
        jt r0 .other
.near:  add r0 r3 NAMES
        rmem r0 r0
        call mentions_noun
        jf r0 .other
        add r0 r3 SIGHT
        rmem r0 r0
        jmp .done
.other: add r3 r3 ENTRY_SIZE
        eq r0 r3 scenery_end
        jf r0 .next

        call room_text
        call mentions_noun
        jf r0 .done
        set r0 line.nothing_more
.done:  pop r3
        ret

; Whether the string at r0 has `noun` in it as whole words, in any letter case. A last "s" may be left off.
mentions_noun:
        push r3
        push r4
        push r5
        push r6
        set r3 r0               ; the place before a word
        rmem r4 r0
        add r4 r4 r0            ; the last character
.word:  set r5 r3
        set r6 noun
.match: add r5 r5 1
        call .read
        rmem r1 noun
        add r1 r1 noun
        eq r1 r1 r6
        jt r1 .ending
        add r6 r6 1
        rmem r1 r6
        eq r1 r1 r0
        jt r1 .match
        jmp .skip
.ending:
        eq r1 r0 's'
        add r5 r5 r1
        call .is_break
        jt r0 .done
.skip:  add r3 r3 1
        set r5 r3
        call .is_break
        jf r0 .skip
        gt r0 r4 r3
        jt r0 .word
.done:  pop r6
        pop r5
        pop r4
        pop r3
        ret
.is_break:                      ; whether the character at r5 is no letter
        call .read
        gt r0 'a' r0
        ret
.read:  gt r0 r5 r4             ; the character at r5 in lower case, or 1 past the end
        jt r0 .past
        rmem r0 r5
        or r0 r0 32
.past:  ret
