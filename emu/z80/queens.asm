; Counts the solutions of the N-Queens problem on a Z80, to the design of the Eight Queens
; Capstone: one recursive call a row, and one flag byte for each column and diagonal.
;
;   pasmo --equ N=8 --equ FIRST=0 queens.asm queens.bin
;
; With FIRST=1 it stops at the first solution. Rows and columns count from 0.

        if N < 1 || N > 12
        .error N must be 1 to 12: the 16-bit count wraps at 13
        endif

DIAGONALS       equ 2 * N - 1
TAKEN           equ 1

; The workspace. It lies within one 256-byte page, so H and D always hold that page and an
; address is worked out in its low byte alone.
count           equ $8000
path            equ count + 2           ; the column of each row's queen so far
last_board      equ path + N
columns         equ last_board + N
sums            equ columns + N         ; by row + column
differences     equ sums + DIAGONALS    ; by row - column + N - 1
found           equ differences + DIAGONALS
workspace_end   equ found + FIRST       ; only that variant has the byte `found`

; Each of the N rows keeps BC and a return address. The first call and record_board's add one
; return address each: 4N + 4 bytes in all.
STACK_TOP       equ $9FFF

        org 0
        ld sp, STACK_TOP
        ld hl, count
        ld de, count + 1
        ld bc, workspace_end - count - 1
        ld (hl), 0
        ldir                            ; leaves B = 0, the first row
        call place_row
        halt

; Tries a queen on each free square of row B, and the later rows below it.
; Changes A, BC, E and L.
place_row:
        ld a, b
        cp N
        jr nz, first_column
        call record_board
        ret
first_column:
        ld c, 0
        ld l, low columns
        add a, low sums
        ld e, a

try_square:                             ; HL and DE point at the square's column and sum flags
        ld a, (de)
        or (hl)
        jr z, try_difference
next_column:
        inc l
        inc e
        inc c
        ld a, c
        cp N
        jr nz, try_square
        ret

try_difference:
        ld a, b
        sub c
        add a, low (differences + N - 1)
        ld l, a
        ld a, (hl)
        or a
        jr nz, resume

        ld a, b
        add a, low path
        ld l, a
        ld (hl), c
        ld e, TAKEN
        call set_flags

        push bc
        inc b
        call place_row
        pop bc

        if FIRST                        ; every row returns in turn, and the flags stay set
        ld a, (found)
        or a
        ret nz
        endif

        ld e, 0
        call set_flags
        ld e, l
resume:
        ld a, c
        add a, low columns
        ld l, a
        jr next_column

; Writes E to the three flags of the square in row B and column C.
; Changes A, and leaves HL at the sum flag.
set_flags:
        ld a, c
        add a, low columns
        ld l, a
        ld (hl), e
        ld a, b
        sub c
        add a, low (differences + N - 1)
        ld l, a
        ld (hl), e
        ld a, b
        add a, c
        add a, low sums
        ld l, a
        ld (hl), e
        ret

; Copies the path to the last board, and counts it. Changes A, BC, E and L.
record_board:
        ld hl, path
        ld de, last_board
        ld bc, N
        ldir
        ld bc, (count)
        inc bc
        ld (count), bc
        if FIRST
        ld a, 1
        ld (found), a
        endif
        ret
