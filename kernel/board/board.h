/* One board of any size, with given queens and blocked squares. Rows and columns count from 0. */
#ifndef QUEENS_KERNEL_BOARD_BOARD_H
#define QUEENS_KERNEL_BOARD_BOARD_H

#include <stddef.h>

#include "kernel/problem.h"
#include "kernel/status.h"

enum { QUEENS_MAX_BOARD = 100000000, QUEENS_NO_QUEEN = -1 };

typedef struct {
    int32_t row, column;
} queens_square;

typedef struct {
    int32_t n;
    int32_t *columns; /* of each row's queen, or QUEENS_NO_QUEEN */
    bool *blocked;    /* n * n flags, row by row; NULL if no square is blocked */
} queens_board;

/* Gets the column of each row's queen. Returning false stops the search. */
typedef bool queens_solution_visitor(const uint8_t *columns, int n, void *context);

/* An empty board, for n in 1..QUEENS_MAX_BOARD. */
queens_status queens_board_create(queens_board *board, int32_t n);
queens_status queens_board_copy(queens_board *copy, const queens_board *board);
void queens_board_destroy(queens_board *board);

static inline bool queens_board_blocks(const queens_board *board, int32_t row, int32_t column) {
    return board->blocked && board->blocked[(size_t)row * (size_t)board->n + (size_t)column];
}

/* The number of rows without a queen. */
int32_t queens_board_free_rows(const queens_board *board);

/* The problem of completing a board whose queens are on it, for n <= QUEENS_MAX_N. */
queens_problem queens_board_problem(const queens_board *board);

#endif
