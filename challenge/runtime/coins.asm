; The turnstile. It works the equation out as the coins go in, so the answer is nowhere in memory.

; The words of an entry in `slots`, after its sign
POWER = 1
COIN = 2
BLANK = 3                       ; the address of its _ in the hall's description
SLOT_SIZE = 4
SLOTS_END = slots + 20

next_slot: .word slots
sum:    .word 0                 ; of the finished terms
term:   .word 0                 ; the product in progress
paid:   .word 0

place_coin:
        set r2 r0
        rmem r1 here
        eq r1 r1 room.hall
        set r0 line.no_slot
        jf r1 say

        push r3
        push r4
        rmem r3 next_slot
        add r0 r3 COIN
        wmem r0 r2
        add r0 r2 LOCATION
        wmem r0 NOWHERE
        add r4 r2 VALUE
        rmem r4 r4

        rmem r0 room.hall+DESCRIPTION
.seek:  add r0 r0 1
        rmem r1 r0
        eq r1 r1 '_'
        jf r1 .seek
        add r1 r4 '0'
        wmem r0 r1
        add r1 r3 BLANK
        wmem r1 r0

        wmem figure r4
        set r0 line.coin_placed
        call say
        set r0 r3
        set r1 r4
        call reckon
        add r0 r3 SLOT_SIZE
        wmem next_slot r0
        pop r4
        pop r3
        eq r0 r0 SLOTS_END
        jt r0 judge_fare
        ret

; Brings the value r1, in the slot at r0, into the sum.
reckon: push r3
        add r2 r0 POWER
        rmem r2 r2
        set r3 1
.raise: mult r3 r3 r1
        add r2 r2 -1
        jt r2 .raise
        rmem r0 r0
        rmem r1 term
        eq r2 r0 '*'
        jt r2 .multiply
        rmem r2 sum
        add r2 r2 r1
        wmem sum r2
        set r1 1
        eq r2 r0 '+'
        jt r2 .multiply
        set r1 -1
.multiply:
        mult r1 r1 r3
        wmem term r1
        pop r3
        ret

judge_fare:
        rmem r0 sum
        rmem r1 term
        add r0 r0 r1
        eq r1 r0 FARE
        wmem paid r1
        set r0 line.fare_right
        jt r1 say

        set r0 slots
.return:
        add r1 r0 COIN
        rmem r1 r1
        add r1 r1 LOCATION
        wmem r1 room.hall
        add r1 r0 BLANK
        rmem r1 r1
        wmem r1 '_'
        add r0 r0 SLOT_SIZE
        eq r1 r0 SLOTS_END
        jf r1 .return
        wmem next_slot slots
        wmem sum 0
        wmem term 0
        set r0 line.fare_wrong
        jmp say

try_turnstile:
        rmem r2 paid
        set r0 line.turnstile_locked
        set r1 room.hall
        jf r2 turn_back
        ret
