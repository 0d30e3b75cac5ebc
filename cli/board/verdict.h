/* The verdict on a board or cube that was read, with its queens named as users count them. */
#ifndef QUEENS_CLI_BOARD_VERDICT_H
#define QUEENS_CLI_BOARD_VERDICT_H

#include "cli/board/reader.h"
#include "kernel/board/check.h"

/* False, through the reader, if memory ran out. */
bool board_judge(board_reader *reader, const board_found *found, queens_verdict *verdict);

/* From 1. The level of a queen on a board is 0. */
typedef struct {
    int32_t row, column, level;
} board_place;

/* The place of a queen that a verdict names. */
board_place board_place_of(const board_reader *reader, const board_found *found, int32_t queen);

typedef struct {
    char text[160];
} board_phrase;

/* "row 2, column 4", and in a cube the level. */
board_phrase board_name_place(board_place place);

/* "row 1, column 1 and row 2, column 2 share a diagonal". */
board_phrase board_name_attack(board_place first, board_place second);

#endif
