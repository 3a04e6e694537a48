; Printing. A string is its length and then its characters.

figure: .word 0                 ; the number that # stands for

; Prints the string at r0, with the last code made in place of @ and `figure` in place of #.
print:  push r3
        push r4
        set r3 r0
        rmem r4 r0
        add r4 r4 r0            ; the last character
.next:  eq r0 r3 r4
        jt r0 .done
        add r3 r3 1
        rmem r1 r3
        eq r0 r1 '@'
        jt r0 .code
        eq r0 r1 '#'
        jt r0 .figure
        out r1
        jmp .next
.code:  call print_code
        jmp .next
.figure:
        rmem r0 figure
        call print_number
        jmp .next
.done:  pop r4
        pop r3
        ret

; Prints the string at r0 as the end of a reply.
say:    call print
        out '\n'
        ret

; Prints the string at r0 as a paragraph with more to follow.
narrate:
        call say
        out '\n'
        ret

; Prints the string at r0 as an entry in a list.
print_entry:
        out "- "
        jmp say

; Prints r0 in decimal. The machine can't divide, so the tens are counted off.
print_number:
        push 0                  ; under the digits
.digit: mod r1 r0 10
        add r1 r1 '0'
        push r1
        set r1 0
.tens:  gt r2 10 r0
        jt r2 .counted
        add r0 r0 -10
        add r1 r1 1
        jmp .tens
.counted:
        set r0 r1
        jt r0 .digit
        pop r0
.write: out r0
        pop r0
        jt r0 .write
        ret

; Undoes what the build did to the prose.
unscramble:
        set r0 prose
        set r1 PROSE_KEY
.next:  mult r1 r1 5
        add r1 r1 1
        rmem r2 r0
        add r2 r2 r1
        wmem r0 r2
        add r0 r0 1
        eq r2 r0 prose_end
        jf r2 .next
        ret
