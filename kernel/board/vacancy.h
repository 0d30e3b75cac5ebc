/* What the given queens leave of a board, for the searches that complete it. */
#ifndef QUEENS_KERNEL_BOARD_VACANCY_H
#define QUEENS_KERNEL_BOARD_VACANCY_H

#include "kernel/board/board.h"

typedef struct {
    const queens_board *board;
    int32_t count;
    int32_t *rows, *columns;     /* those without a queen, `count` of each, ascending */
    int32_t *sums, *differences; /* the number of queens on each diagonal */
} queens_vacancy;

/* QUEENS_INVALID if a given queen is off the board, and QUEENS_NO_SOLUTION if one is attacked or
 * on a blocked square. Destroy it whatever the status. */
queens_status queens_vacancy_create(queens_vacancy *vacancy, const queens_board *board);
void queens_vacancy_destroy(queens_vacancy *vacancy);

/* The queens on the square's diagonals, and one more if it is blocked. */
static inline int32_t queens_vacancy_threats(const queens_vacancy *vacancy, int32_t row,
                                             int32_t column) {
    return vacancy->sums[row + column] + vacancy->differences[row - column + vacancy->board->n] +
           queens_board_blocks(vacancy->board, row, column);
}

/* Puts a queen on the square's diagonals, or with a `change` of -1 takes her off. */
static inline void queens_vacancy_mark(queens_vacancy *vacancy, int32_t row, int32_t column,
                                       int32_t change) {
    vacancy->sums[row + column] += change;
    vacancy->differences[row - column + vacancy->board->n] += change;
}

#endif
