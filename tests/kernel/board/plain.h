/* The plainest way to each answer, and seeded boards to ask about. */
#ifndef QUEENS_TESTS_KERNEL_BOARD_PLAIN_H
#define QUEENS_TESTS_KERNEL_BOARD_PLAIN_H

#include <stdlib.h>
#include <string.h>

#include "kernel/board/board.h"
#include "kernel/random.h"
#include "tests/unit.h"

enum { PLAIN_MAX_N = 12, PLAIN_MAX_SOLUTIONS = 14200 };

typedef struct {
    size_t count;
    uint8_t boards[PLAIN_MAX_SOLUTIONS][PLAIN_MAX_N];
} solution_list;

static inline bool collect(const uint8_t *columns, int n, void *context) {
    solution_list *list = context;
    assert_true(list->count < PLAIN_MAX_SOLUTIONS);
    memset(list->boards[list->count], 0, PLAIN_MAX_N);
    memcpy(list->boards[list->count++], columns, (size_t)n);
    return true;
}

static inline bool attacks(int row, int column, int other_row, int other_column) {
    return row == other_row || column == other_column ||
           abs(row - other_row) == abs(column - other_column);
}

static inline void plain_extend(const queens_board *board, uint8_t *columns, int row,
                                solution_list *list) {
    if (row == board->n) {
        collect(columns, board->n, list);
        return;
    }
    for (int column = 0; column < board->n; column++) {
        bool fits = !queens_board_blocks(board, row, column) &&
                    (board->columns[row] == QUEENS_NO_QUEEN || board->columns[row] == column);
        for (int above = 0; fits && above < row; above++)
            fits = !attacks(row, column, above, columns[above]);
        columns[row] = (uint8_t)column;
        if (fits) plain_extend(board, columns, row + 1, list);
    }
}

/* All completions, in ascending order. */
static inline void plain_solve(const queens_board *board, solution_list *list) {
    uint8_t columns[PLAIN_MAX_N] = {0};
    list->count = 0;
    plain_extend(board, columns, 0, list);
}

static inline void assert_same_lists(const solution_list *found, const solution_list *expected) {
    assert_int_equal(found->count, expected->count);
    assert_memory_equal(found->boards, expected->boards, expected->count * PLAIN_MAX_N);
}

static inline int32_t below(queens_random *random, int32_t bound) {
    return (int32_t)queens_random_below(random, (uint64_t)bound);
}

/* Up to three given queens, who may attack each other, and up to 30% of the squares blocked. */
static inline queens_board random_board(queens_random *random) {
    queens_board board;
    int32_t n = 1 + below(random, PLAIN_MAX_N), percent = 10 * below(random, 4);
    assert_int_equal(queens_board_create(&board, n), QUEENS_OK);
    for (int queens = below(random, 4) + (n > 10); queens > 0; queens--) {
        int32_t row = below(random, n);
        board.columns[row] = below(random, n);
    }
    if (percent) board.blocked = calloc((size_t)n * (size_t)n, sizeof *board.blocked);
    for (int i = 0; percent && i < n * n; i++) board.blocked[i] = below(random, 100) < percent;
    return board;
}

#endif
