; Stands for a user's program. It keeps the capstone's workspace but differs from ours wherever it
; may: it counts a board before it copies it, writes the path after the flags, takes the tables in
; another order, marks with $FF, and reserves the workspace with `ds`, which pads the image.
        org 0
        ld sp, $9FFF
        ld hl, columns
        ld b, 5 * N - 2
clear:  ld (hl), 0
        inc hl
        djnz clear
        ld hl, 0
        ld (count), hl
        call row
        halt

row:    ld a, b
        cp N
        jr z, record
        ld c, 0
square: call point
        ld a, (hl)
        or (ix + 0)
        or (iy + 0)
        jr nz, next
        ld a, $FF
        call write
        ld hl, path
        ld e, b
        add hl, de
        ld (hl), c
        push bc
        inc b
        call row
        pop bc
        call point
        xor a
        call write
next:   inc c
        ld a, c
        cp N
        jr nz, square
        ret

record: ld hl, (count)
        inc hl
        ld (count), hl
        ld hl, path
        ld de, board
        ld bc, N
        ldir
        ret

point:  ld d, 0
        ld e, c
        ld hl, columns
        add hl, de
        ld a, b
        add a, c
        ld e, a
        ld ix, sums
        add ix, de
        ld a, b
        add a, N - 1
        sub c
        ld e, a
        ld iy, diffs
        add iy, de
        ret

write:  ld (iy + 0), a
        ld (ix + 0), a
        ld (hl), a
        ret

        org $8000
count:  ds 2, $E5
path:   ds N, $E5
board:  ds N, $E5
columns: ds N, $E5
sums:   ds 2 * N - 1, $E5
diffs:  ds 2 * N - 1, $E5
