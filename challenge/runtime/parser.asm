; Reads a command, and finds what its words refer to.

MAX_LETTERS = 32
verb:   .zero 1+MAX_LETTERS     ; the first word
noun:   .zero 1+MAX_LETTERS     ; the rest

; Reads a line into `verb` and `noun`, in lower case and with single spaces.
read_command:
        push r3
        push r4
        wmem verb 0
        wmem noun 0
        set r3 verb             ; the string being filled
        set r4 0                ; whether a word has just ended
.next:  in r1
        eq r0 r1 '\n'
        jt r0 .done
        gt r0 r1 ' '
        jt r0 .letter
        rmem r4 r3
        jmp .next
.letter:
        jf r4 .keep
        set r4 0
        eq r0 r3 verb
        set r3 noun
        jt r0 .keep
        push r1
        set r1 ' '
        call .append
        pop r1
.keep:  or r1 r1 32             ; the bit that makes a letter lower case
        call .append
        jmp .next
.done:  pop r4
        pop r3
        ret
.append:
        rmem r0 r3
        eq r2 r0 MAX_LETTERS
        jt r2 .full
        add r0 r0 1
        wmem r3 r0
        add r0 r0 r3
        wmem r0 r1
.full:  ret

; Whether the string at r1 is the name at r0 or its last word, as "lamp" is of "empty lamp".
answers_to:
        push r3
        push r4
        rmem r3 r0              ; what is left of the name
        rmem r4 r1              ; what is left of the other
        gt r2 r4 r3
        jt r2 .no
        add r0 r0 r3
        add r1 r1 r4
.next:  jf r4 .matched
        push r0
        rmem r0 r0
        rmem r2 r1
        eq r2 r0 r2
        pop r0
        jf r2 .no
        add r0 r0 -1
        add r1 r1 -1
        add r3 r3 -1
        add r4 r4 -1
        jmp .next
.matched:
        rmem r0 r0
        eq r0 r0 ' '
        eq r3 r3 0
        or r0 r0 r3
        jmp .done
.no:    set r0 0
.done:  pop r4
        pop r3
        ret

; The place of the string at r1 in the list of names at r0, counted from 1, or else 0.
find_name:
        push r3
        push r4
        push r5
        set r3 r0
        set r4 r1
        rmem r5 r0
.next:  jf r5 .done
        add r0 r3 r5
        rmem r0 r0
        set r1 r4
        call answers_to
        jt r0 .done
        add r5 r5 -1
        jmp .next
.done:  set r0 r5
        pop r5
        pop r4
        pop r3
        ret

; The one item that answers to `noun` at location r0 or r1. Otherwise 0, after a complaint. If no item answers,
; the routine at r2 chooses the complaint.
find_item:
        push r3
        push r4
        push r5
        push r6
        wmem .complaint r2
        set r3 r0
        set r4 r1
        set r6 0                ; the item found
        rmem r0 noun
        jf r0 .unnamed
        rmem r5 items
.next:  add r0 items r5
        rmem r0 r0
        add r1 r0 LOCATION
        rmem r1 r1
        eq r2 r1 r3
        eq r1 r1 r4
        or r1 r1 r2
        jf r1 .other
        rmem r0 r0
        set r1 noun
        call answers_to
        jf r0 .other
        jt r6 .several
        add r6 items r5
        rmem r6 r6
.other: add r5 r5 -1
        jt r5 .next
        jt r6 .done
        rmem r0 .complaint
        call r0
        jmp .complain
.unnamed:
        set r0 line.name_it
        jmp .complain
.several:
        set r0 line.which
.complain:
        call say
        set r6 0
.done:  set r0 r6
        pop r6
        pop r5
        pop r4
        pop r3
        ret
.complaint: .word 0
