/* The rows of a board drawn in Q, . and x. */
#ifndef QUEENS_CLI_BOARD_GRID_H
#define QUEENS_CLI_BOARD_GRID_H

#include "cli/board/text.h"

typedef struct {
    size_t width;                 /* squares written */
    size_t used;                  /* squares up to the last one that is not an empty cell */
    char squares[BOARD_MAX_GRID]; /* 'q', 'x' or '.' */
} board_row;

/* A `separator` of ' ' means that each character is a square; any other divides cells. */
bool board_read_row(board_reader *reader, const board_line *line, char separator, board_row *row);

/* Where a board lies among a spreadsheet's cells. */
typedef struct {
    size_t n;
    size_t skipped;   /* empty rows above it */
    bool drops_empty; /* no empty row belongs to it */
} board_frame;

bool board_find_frame(board_reader *reader, board_line before, char separator, bool after_title,
                      board_frame *frame);

#endif
