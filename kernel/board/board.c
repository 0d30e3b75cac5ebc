#include "kernel/board/board.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

queens_status queens_board_create(queens_board *board, int32_t n) {
    *board = (queens_board){.n = n};
    if (n < 1 || n > QUEENS_MAX_BOARD) return QUEENS_INVALID;
    board->columns = malloc((size_t)n * sizeof *board->columns);
    if (!board->columns) return QUEENS_NO_MEMORY;
    for (int32_t row = 0; row < n; row++) board->columns[row] = QUEENS_NO_QUEEN;
    return QUEENS_OK;
}

queens_status queens_board_copy(queens_board *copy, const queens_board *board) {
    queens_status status = queens_board_create(copy, board->n);
    if (status != QUEENS_OK) return status;
    size_t n = (size_t)board->n;
    memcpy(copy->columns, board->columns, n * sizeof *copy->columns);
    if (!board->blocked) return QUEENS_OK;
    copy->blocked = malloc(n * n * sizeof *copy->blocked);
    if (!copy->blocked) {
        queens_board_destroy(copy);
        return QUEENS_NO_MEMORY;
    }
    memcpy(copy->blocked, board->blocked, n * n * sizeof *copy->blocked);
    return QUEENS_OK;
}

void queens_board_destroy(queens_board *board) {
    free(board->columns);
    free(board->blocked);
    *board = (queens_board){0};
}

int32_t queens_board_free_rows(const queens_board *board) {
    int32_t rows = 0;
    for (int32_t row = 0; row < board->n; row++) rows += board->columns[row] == QUEENS_NO_QUEEN;
    return rows;
}

queens_problem queens_board_problem(const queens_board *board) {
    assert(board->n <= QUEENS_MAX_N);
    queens_problem problem = {.n = board->n};
    for (int row = 0; row < board->n; row++) {
        int32_t given = board->columns[row];
        for (int column = 0; column < board->n; column++)
            if ((given == QUEENS_NO_QUEEN || given == column) &&
                !queens_board_blocks(board, row, column))
                problem.allowed[row] |= UINT32_C(1) << column;
    }
    return problem;
}
